from typing import Any

from django.http import HttpRequest

from legalsearch.documents.models import Collection


def sample(request: HttpRequest) -> dict[str, Any]:
    """Lets every page say that the sample is fictional. A template calls it only if it asks."""
    return {"showing_sample": Collection.objects.filter(is_sample=True).exists}
