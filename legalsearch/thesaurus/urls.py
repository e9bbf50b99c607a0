from django.urls import path

from legalsearch.thesaurus import views

urlpatterns = [
    path("thesaurus/", views.thesaurus, name="thesaurus"),
    path("thesaurus/<int:number>/", views.concept, name="concept"),
]
