from django.urls import path

from legalsearch.related import views

urlpatterns = [
    path("documents/<int:row>/related", views.panel, name="related-panel"),
    path("issues/<int:number>/", views.issue, name="issue"),
    path("draft/", views.draft, name="draft"),
]
