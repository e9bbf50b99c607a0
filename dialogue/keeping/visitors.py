"""A visitor's work lasts as long as their browser's session, or for good once they sign in."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from dialogue.keeping.models import Alert, Folder
from dialogue.keeping.notes import joined_notes
from dialogue.models import Conversation
from dialogue.ownership import SESSION_KEY, Owner

_KEPT = (Conversation, Folder, Alert)


def adopt(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    visitor = Owner(token=request.session.pop(SESSION_KEY, ""))
    if not visitor.token:
        return
    with transaction.atomic():
        for folder in Folder.objects.filter(visitor.owns()):
            if namesake := Folder.objects.filter(user=user, name=folder.name).first():
                _merge(folder, namesake)
        for model in _KEPT:
            model.objects.filter(visitor.owns()).update(**Owner(user).fields())


def _merge(folder: Folder, into: Folder) -> None:
    notes = dict(folder.saved.values_list("row", "note"))
    for saved in into.saved.filter(row__in=folder.saved.values("row")):
        saved.note = joined_notes(saved.note, notes[saved.row])
        saved.save()
    folder.saved.exclude(row__in=into.saved.values("row")).update(folder=into)
    into.note = joined_notes(into.note, folder.note)
    into.save()
    folder.delete()


def expire() -> None:
    """Deletes what no browser can open any more."""
    SessionStore.clear_expired()
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    old = [model.objects.filter(user=None, last_used__lt=cutoff) for model in _KEPT]
    tokens = {token for kept in old for token in kept.values_list("owner_token", flat=True)}
    if not tokens:
        return
    for session in Session.objects.iterator():
        tokens.discard(session.get_decoded().get(SESSION_KEY, ""))
    for token in tokens:  # One at a time, so that no search waits for the database.
        for kept in old:
            kept.filter(owner_token=token).delete()
