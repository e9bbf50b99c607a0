"""Which language's label to show."""

import re
from collections.abc import Mapping
from functools import lru_cache

from django.conf import settings
from django.utils.translation import get_language

_TAG = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-[0-9]{3})?")


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


@lru_cache(maxsize=1024)
def primary(tag: str) -> str:
    """`pt` for `pt-BR`."""
    return tag.partition("-")[0].lower()


def is_spoken(tag: str) -> bool:
    """Whether the interface has this language. Untagged text counts as everyone's."""
    return not tag or any(primary(tag) == code for code, _ in settings.LANGUAGES)


def interface_language() -> str:
    return primary(get_language() or settings.LANGUAGE_CODE)


def in_language(texts: Mapping[str, str], language: str) -> str:
    """The text in this language, else untagged, else in English, else any."""
    return texts.get(language) or texts.get("") or texts.get("en") or next(iter(texts.values()), "")
