"""Numbers, counts and labels, written for the researcher."""

import re
from textwrap import shorten

from django.utils.formats import number_format
from django.utils.translation import ngettext

_SHORT_LABEL = 60
_LONGEST_LABEL = 90
_ASIDE = re.compile(r" \([^()]{20,}\)")


def number(value: int) -> str:
    return number_format(int(value), force_grouping=True) if value >= 1000 else str(value)


def documents(count: int) -> str:
    return ngettext("%(n)s document", "%(n)s documents", count) % {"n": number(count)}


def shortened(label: str) -> str:
    """A long label loses its cross-references in parentheses, and then its end."""
    if len(label) <= _SHORT_LABEL:
        return label
    return shorten(_ASIDE.sub(" …", label), _LONGEST_LABEL, placeholder=" …")
