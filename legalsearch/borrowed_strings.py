"""Strings of Django and django-axes whose Portuguese is missing or misspelt.

Only makemessages reads this file: it brings them into our catalogue, which takes precedence.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("View")
gettext_noop("Error:")
gettext_noop("Start typing to filter…")
gettext_noop("Raw passwords are not stored, so there is no way to see the user’s password.")
ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)
gettext_noop("access attempt")
gettext_noop("access attempts")
gettext_noop("access failure")
gettext_noop("access failures")
gettext_noop("access log")
gettext_noop("access logs")
