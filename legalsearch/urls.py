from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.generic import RedirectView

from legalsearch.first_administrator import create_administrator
from legalsearch.health import health

admin.autodiscover()

# The admin's own would take any number of guesses at the old password.
to_our_password_form = RedirectView.as_view(pattern_name="change-password")

urlpatterns = [
    path("", include("dialogue.urls")),
    path("", include("dialogue.keeping.urls")),
    path("", include("legalsearch.documents.urls")),
    path("", include("legalsearch.classifier.urls")),
    path("", include("legalsearch.thesaurus.urls")),
    path("", include("legalsearch.related.urls")),
    path("health/", health),
    path("setup/<str:token>/", create_administrator, name="setup"),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("language/", include("django.conf.urls.i18n")),
    path("admin/password_change/", admin.site.admin_view(to_our_password_form)),
    path("admin/", admin.site.urls),
]
