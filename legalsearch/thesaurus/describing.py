"""Facts in a librarian's words."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from legalsearch.thesaurus.facts import LINKS, Change, Fact, Facts, preferred_name, value
from legalsearch.thesaurus.models import Concept

FIELD_NAMES = {
    "preferred": gettext_lazy("preferred label"),
    "alternative": gettext_lazy("synonym"),
    "hidden": gettext_lazy("hidden label"),
    "note": gettext_lazy("scope note"),
    "broader": gettext_lazy("broader term"),
    "related": gettext_lazy("related term"),
    "successor": gettext_lazy("successor"),
    "status": gettext_lazy("status"),
    "notation": gettext_lazy("notation"),
    "scheme": gettext_lazy("scheme"),
    "uri": gettext_lazy("URI"),
}


def name_of(concepts: Facts, key: str) -> str:
    facts = concepts.get(key, set())
    return preferred_name(facts) or value(facts, "notation") or value(facts, "uri") or f"@{key}"


def stored_name(key: str) -> str:
    return str(Concept.objects.filter(pk=int(key)).first() or f"@{key}")


def spell_loop(loop: list[str], name: Callable[[str], str]) -> str:
    """From broader to narrower, as paths are written."""
    return " > ".join(map(name, reversed(loop)))


def describe(change: Change, name: Callable[[str], str]) -> list[str]:
    """One phrase for each field and language that changed."""

    def shown(facts: set[Fact], slot: tuple[str, str]) -> str:
        texts = sorted(fact[2] for fact in facts if fact[:2] == slot)
        if slot[0] == "status":
            return str(Concept.Status(texts[0] if texts else "accepted").label)
        return ", ".join(f"“{name(text) if slot[0] in LINKS else text}”" for text in texts)

    phrases = []
    slots = {fact[:2] for facts in change for fact in facts}
    for slot in sorted(slots, key=lambda slot: (list(FIELD_NAMES).index(slot[0]), slot[1])):
        field = f"{FIELD_NAMES[slot[0]]} ({slot[1]})" if slot[1] else FIELD_NAMES[slot[0]]
        old, new = shown(change.removed, slot), shown(change.added, slot)
        if old and new:
            phrase = "%(field)s: %(old)s → %(new)s"
        else:
            phrase = _("%(field)s added: %(new)s") if new else _("%(field)s removed: %(old)s")
        phrases.append(phrase % {"field": field, "old": old, "new": new})
    return phrases
