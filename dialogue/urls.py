from django.urls import path

from dialogue.api import api
from dialogue.views import completions, reader, research, start

urlpatterns = [
    path("api/", api.urls),
    path("", start.start, name="start"),
    path("search/", start.explore, name="explore"),
    path("completions/", completions.completions, name="completions"),
    path("help/", start.help_page, name="help"),
    path("research/<int:pk>/", research.step, name="step"),
    path("research/<int:pk>/typical/", research.typical, name="typical"),
    path("documents/<int:row>/", reader.read, name="read"),
]
