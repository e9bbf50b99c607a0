"""Forms for concepts. A concept is picked by typing its label, so that no script is needed."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from legalsearch.index.view import View
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus.atlas import Status
from legalsearch.thesaurus.describing import stored_name
from legalsearch.thesaurus.languages import interface_language, is_spoken, is_tag
from legalsearch.thesaurus.outline import outline_of

_NUMBERED = re.compile(r"(?:.*\()?(@\d{1,18})\)?")
_LONGEST_LABEL = 1000


def reference(label: str, number: int | str) -> str:
    return f"{label} (@{number})"


class ConceptField(forms.CharField):
    """Cleans to a concept's number. Of namesakes, one in `thesaurus` is meant."""

    def __init__(self, view: View, thesaurus: int | None, apart_from: int = 0, **kwargs: Any):
        widget = forms.TextInput({"list": "concept-suggestions", "autocomplete": "off"})
        super().__init__(widget=widget, max_length=_LONGEST_LABEL + 30, **kwargs)
        self._view, self._thesaurus, self._apart_from = view, thesaurus, apart_from

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        if not text:
            return None
        numbered = _NUMBERED.fullmatch(text)
        nodes = outline_of(self._view).of(
            self._view.find_concepts(numbered[1] if numbered else text)
        )
        terms = [(node.term, node.label) for node in nodes if node.term]
        for preferable in (
            lambda term, label: term.number != self._apart_from,
            lambda term, label: term.thesaurus == self._thesaurus,
            lambda term, label: term.status == Status.ACCEPTED,
            lambda term, label: label.casefold() == text.casefold(),
        ):
            terms = [pair for pair in terms if preferable(*pair)] or terms
        if not terms:
            raise forms.ValidationError(gettext("No concept is called “%s”.") % text)
        if len(terms) > 1:
            choices = "; ".join(reference(label, term.number) for term, label in terms)
            raise forms.ValidationError(gettext("Several concepts fit. Type one of: %s.") % choices)
        return terms[0][0].number


class ConceptForm(forms.Form):
    """Labels and notes by language, and links. `facts()` is the concept as it should be."""

    version = forms.CharField(widget=forms.HiddenInput, required=False)
    notation = forms.CharField(label=_("Notation"), required=False, max_length=100)
    keep_old = forms.BooleanField(
        label=_("Keep a replaced label as a synonym, so that files and searches still find it"),
        required=False,
        initial=True,
    )
    new_language = forms.CharField(
        label=_("Language code"), required=False, max_length=35, help_text=_("Such as fr or pt-br.")
    )
    new_label = forms.CharField(
        label=_("Preferred label"), required=False, max_length=_LONGEST_LABEL
    )

    def __init__(self, data: Any, view: View, thesaurus: int, facts: set[f.Fact], **kwargs: Any):
        super().__init__(data, label_suffix="", **kwargs)
        self._facts = facts
        self.initial.update(version=fingerprint(facts), notation=f.value(facts, "notation"))
        used = {fact[1] for fact in facts if fact[0] in (*f.LABELS, "note")}
        named = f.by_language(facts, "preferred")
        self._tags = sorted(
            used | {code for code, _name in settings.LANGUAGES},
            key=lambda tag: (
                tag not in named,
                not is_spoken(tag),
                tag != interface_language(),
                tag,
            ),
        )
        for tag in self._tags:
            self._add_language(tag)
        for kind, label, adding in [
            ("broader", _("Broader terms"), _("Add a broader term")),
            ("related", _("Related terms"), _("Add a related term")),
        ]:
            keys = f.values(facts, kind)
            self.fields[kind] = forms.MultipleChoiceField(
                label=label,
                choices=sorted(((key, stored_name(key)) for key in keys), key=lambda pair: pair[1]),
                initial=keys,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
            self.fields[f"add_{kind}"] = ConceptField(view, thesaurus, label=adding, required=False)

    def _add_language(self, tag: str) -> None:
        for kind, label in [
            ("preferred", _("Preferred label")),
            ("alternative", _("Synonyms, one a line")),
            ("note", _("Scope note")),
            ("hidden", _("Hidden labels, such as misspellings")),
        ]:
            texts = sorted(fact[2] for fact in self._facts if fact[:2] == (kind, tag))
            rows = {"alternative": min(len(texts) + 2, 8), "note": 3, "hidden": len(texts) + 1}
            self.fields[f"{kind}_{tag}"] = forms.CharField(
                label=label,
                required=False,
                initial="\n".join(texts),
                max_length=max(
                    _LONGEST_LABEL * (20 if kind in rows else 1), len("\r\n".join(texts))
                ),
                widget=forms.Textarea({"rows": rows[kind]}) if kind in rows else forms.TextInput,
            )

    def languages(self) -> Iterator[tuple[str, bool, list[forms.BoundField]]]:
        """Each language's name, whether it starts unfolded, and its fields."""
        for tag in self._tags:
            fields = [
                self[f"{kind}_{tag}"] for kind in ("preferred", "alternative", "note", "hidden")
            ]
            known = LANG_INFO.get(tag, {}).get("name")
            name = gettext(known) if known else tag or gettext("No language given")
            unfolded = tag == self._tags[0] or (is_spoken(tag) and fields[0].value())
            yield name, bool(unfolded or any(field.errors for field in fields)), fields

    def links(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[kind], self[f"add_{kind}"]) for kind in ("broader", "related")]

    def clean(self) -> None:
        tag, label = (self.cleaned_data.get(name, "") for name in ("new_language", "new_label"))
        if (tag or label) and not is_tag(tag.lower()):
            self.add_error("new_language", gettext("Give a language code such as fr or pt-br."))
        elif tag and self.cleaned_data.get(f"preferred_{tag.lower()}"):
            self.add_error("new_language", gettext("This language has a preferred label already."))
        elif tag and not label:
            self.add_error("new_label", gettext("Give the label in that language."))

    def facts(self) -> set[f.Fact]:
        data = self.cleaned_data
        facts = f.without(self._facts, *f.LABELS, "note", "broader", "related", "notation")
        given = [
            ("notation", "", data["notation"]),
            ("preferred", data["new_language"].lower(), data["new_label"]),
        ]
        for tag in self._tags:
            given += [(kind, tag, data[f"{kind}_{tag}"]) for kind in ("preferred", "note")]
            for kind in ("alternative", "hidden"):
                given += [(kind, tag, line) for line in data[f"{kind}_{tag}"].splitlines()]
        for kind in ("broader", "related"):
            given += [(kind, "", str(key)) for key in [*data[kind], data[f"add_{kind}"]] if key]
        facts |= {(kind, tag, f.tidy(text)) for kind, tag, text in given if f.tidy(text)}
        old, new = f.by_language(self._facts, "preferred"), f.by_language(facts, "preferred")
        for tag, label in new.items():
            if old.get(tag) != label:
                facts.discard(("alternative", tag, label))  # A synonym was promoted.
            if data["keep_old"] and old.get(tag, label).casefold() != label.casefold():
                facts.add(("alternative", tag, old[tag]))
        return facts


def fingerprint(facts: set[f.Fact]) -> str:
    """Tells whether someone else saved the concept while the form was open."""
    return hashlib.sha256(repr(sorted(facts)).encode()).hexdigest()[:16]
