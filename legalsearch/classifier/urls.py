from django.urls import path

from legalsearch.classifier import views

urlpatterns = [path("suggest/", views.suggest, name="suggest")]
