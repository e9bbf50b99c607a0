from django.urls import path

from dialogue.api import api
from dialogue.views import completions, profile, reader, research, start, why

urlpatterns = [
    path("api/", api.urls),
    path("", start.start, name="start"),
    path("search/", start.explore, name="explore"),
    path("completions/", completions.completions, name="completions"),
    path("help/", start.help_page, name="help"),
    path("research/<int:pk>/", research.step, name="step"),
    path("research/<int:pk>/typical/", research.typical, name="typical"),
    path("research/<int:pk>/why/<int:row>/", why.why, name="why"),
    path("profile/", profile.choose, name="profile"),
    path("documents/<int:row>/", reader.read, name="read"),
]
