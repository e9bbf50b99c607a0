"""The same story told twice, with and without what a viewer may not read."""

import re

from django.db import transaction

_VARYING = re.compile(
    r'(/documents/|/thesaurus/|descriptor%28%40)\d+|value="\w{64}|"X-CSRFToken": "\w+'
)


def in_both_worlds(story):
    """What `story(hidden)` returns for False and for True, each from the same library."""
    told = []
    for hidden in (False, True):
        with transaction.atomic():
            told.append(story(hidden))
            transaction.set_rollback(True)
    return told


def said(response):
    """All of an answer but CSRF tokens, and the library-wide numbers of documents and terms."""
    return response.status_code, _VARYING.sub("", response.text)
