from django.contrib import admin
from django.urls import path

from legalsearch.documents import views
from legalsearch.documents.admin import upload

urlpatterns = [
    path("documents/<int:row>/original", views.original, name="original"),
    path("admin/upload/", admin.site.admin_view(upload.upload), name="upload"),
    path(
        "admin/download-eurlex/",
        admin.site.admin_view(upload.download_eurlex),
        name="download-eurlex",
    ),
]
