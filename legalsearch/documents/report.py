"""What a load did, file by file."""

from collections import Counter
from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import get_language_info, ngettext
from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection
from legalsearch.documents.readers.base import Remark
from legalsearch.documents.saving import Saved

MOST_REMARKS = 1000  # named for one file; the rest are counted


@dataclass
class FileReport:
    shown: str
    outcomes: Counter[str] = field(default_factory=Counter)
    remarks: list[Remark] = field(default_factory=list)
    problems: int = 0
    unnamed: int = 0

    def remark(self, remark: Remark) -> None:
        self.problems += remark.is_problem
        if len(self.remarks) < MOST_REMARKS:
            self.remarks.append(remark)
        else:
            self.unnamed += 1

    def all_remarks(self) -> list[Remark]:
        rest = Remark(_("and %d more remarks") % self.unnamed, is_problem=False)
        return [*self.remarks, rest] if self.unnamed else self.remarks

    def outcome(self) -> str:
        words = {
            "added": _("added"),
            "updated": _("changed"),
            "unchanged": _("unchanged"),
            "described": _("described"),
            "skipped": _("not loaded"),
        }
        counts = self.outcomes + Counter(skipped=self.problems)
        if not counts:
            return _("skipped")
        if counts.total() == 1:
            return words[next(iter(counts))]
        return ", ".join(
            f"{intcomma(counts[name])} {word}" for name, word in words.items() if counts[name]
        )


@dataclass
class LoadReport:
    collection: Collection
    saved: Saved = field(default_factory=Saved)
    files: list[FileReport] = field(default_factory=list)
    vanished: dict[str, list[str]] = field(default_factory=dict)  # ids, by their file's path
    guessed: Counter[str] = field(default_factory=Counter)  # documents, by unexpected language
    notes: list[str] = field(default_factory=list)

    @property
    def problems(self) -> int:
        return sum(file.problems for file in self.files)

    def summary(self) -> str:
        if not self.saved.total:
            return _("No document was loaded.")
        loaded = ngettext(
            "Loaded %(total)s document into “%(name)s”",
            "Loaded %(total)s documents into “%(name)s”",
            self.saved.total,
        ) % {"total": intcomma(self.saved.total), "name": self.collection.name}
        counts = _("%(added)s added, %(changed)s changed, %(unchanged)s unchanged.") % {
            "added": intcomma(len(self.saved.added)),
            "changed": intcomma(len(self.saved.updated)),
            "unchanged": intcomma(len(self.saved.unchanged)),
        }
        return f"{loaded}: {counts} {audience(self.collection)}"

    def all_notes(self) -> list[str]:
        guesses = [
            ngettext(
                "%(count)s document states no language, and was read as %(language)s.",
                "%(count)s documents state no language, and were read as %(language)s.",
                count,
            )
            % {"count": intcomma(count), "language": get_language_info(code)["name_translated"]}
            for code, count in sorted(self.guessed.items())
        ]
        return guesses + self.notes

    def shortfall(self) -> str:
        return (
            ngettext(
                "%d file or record could not be loaded.",
                "%d files or records could not be loaded.",
                self.problems,
            )
            % self.problems
        )

    def vanished_files(self) -> list[tuple[str, str]]:
        """Each path, and what became of its documents."""
        return [
            (
                path,
                _("Its document is kept, with the id “%s”.") % keys[0]
                if len(keys) == 1
                else _("Its %d documents are kept.") % len(keys),
            )
            for path, keys in sorted(self.vanished.items())
        ]


def audience(collection: Collection) -> str:
    if collection.public:
        return _("The collection is public: everyone can see it.")
    if groups := ", ".join(collection.readers.order_by("name").values_list("name", flat=True)):
        return _("The collection is private: administrators and these groups see it: %s.") % groups
    return _("The collection is private: only administrators can see it.")
