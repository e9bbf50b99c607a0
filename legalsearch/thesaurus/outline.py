"""The thesauri as one tree for one viewer: concepts, under folders that keep each list short."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice

import numpy as np
from django.urls import reverse
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from legalsearch.index.view import View
from legalsearch.text.folding import fold, label_key
from legalsearch.thesaurus.atlas import Status, Term
from legalsearch.thesaurus.languages import in_language, interface_language
from legalsearch.thesaurus.models import Thesaurus

_LONGEST_LIST = 200
_MOST_PATHS = 12
_FOREMOST = 4
_LAST = ("-c", "-d")  # ends the keys of the folders of candidates and of deprecated terms
_CODE = re.compile(r"^\d{2,4} (?=\D)")


@dataclass(eq=False)
class Node:
    key: str
    label: str
    term: Term | None = None  # None for a folder
    count: int = 0  # of documents, narrower terms included
    children: list["Node"] = field(default_factory=list)
    parents: list["Node"] = field(default_factory=list)

    def adopt(self, child: "Node") -> None:
        self.children.append(child)
        child.parents.append(self)

    @property
    def url(self) -> str:
        """In the researchers' browser."""
        if self.term:
            return reverse("concept", args=[self.key])
        return f"{reverse('thesaurus')}?branch={self.key}"

    @property
    def foremost(self) -> list["Node"]:
        """A taste of what lies below: the children with most documents."""
        return sorted(self.children, key=lambda child: -child.count)[:_FOREMOST]

    @property
    def is_initial(self) -> bool:
        return self.key.rpartition("-")[2].startswith("i")


class Outline:
    def __init__(self, view: View, language: str) -> None:
        self._view, self._language = view, language
        self.nodes: dict[str, Node] = {}
        self.roots: list[Node] = []
        self._headings: set[Node] = set()
        counts = view.concept_counts.tolist()
        by_thesaurus = defaultdict(list)
        for number, term in view.atlas.terms.items():
            if view.shows(number):
                node = Node(str(number), term.label(language), term, counts[number])
                self.nodes[node.key] = node
                by_thesaurus[term.thesaurus].append(term)
        for thesaurus in Thesaurus.objects.filter(pk__in=by_thesaurus).order_by("is_local", "name"):
            name = _("Local terms") if thesaurus.is_local else thesaurus.name
            self.roots.append(self._folder(f"t{thesaurus.pk}", name))
            self._arrange(self.roots[-1], thesaurus, by_thesaurus[thesaurus.pk])
        for node in list(self.nodes.values()):
            node.children.sort(key=lambda child: (child.key.endswith(_LAST), fold(child.label)))
            if len(node.children) > _LONGEST_LIST:
                self._split_by_initial(node)
        for node in self._headings:  # Their codes have served for sorting.
            node.label = _CODE.sub("", node.label)

    def of(self, numbers: list[int]) -> list[Node]:
        found = (self.nodes[key] for key in map(str, numbers) if key in self.nodes)
        return sorted(found, key=lambda node: fold(node.label))

    def paths(self, node: Node) -> list[list[Node]]:
        """Each way down to the node, without the node itself."""

        def ways() -> Iterator[list[Node]]:
            waiting = [[node]]
            while waiting:
                path = waiting.pop()
                parents = [parent for parent in path[0].parents if parent not in path]
                waiting += ([parent, *path] for parent in reversed(parents))
                if not parents:
                    yield path[:-1]

        return list(islice(ways(), _MOST_PATHS))

    def search(self, text: str) -> list[tuple[Node, str]]:
        """Concepts with a label in which each word starts a word, and the synonym if it was one."""
        wanted = label_key(text)
        starts = [f" {word}" for word in wanted.split()]
        ranks = dict.fromkeys(self._view.find_concepts(text), (0, wanted))
        for key, numbers in self._view.atlas.by_label.items() if starts else ():
            if wanted[:1] in key and all(start in f" {key}" for start in starts):
                fit = (1 if key.startswith(wanted) else 2, key)
                ranks.update({number: min(fit, ranks.get(number, fit)) for number in numbers})
        found = []
        for node in self.of(list(ranks)):
            assert node.term
            rank, key = ranks[node.term.number]
            shown = f" {label_key(node.label)}"
            others = (label for _tag, label in node.term.labels() if label_key(label) == key)
            synonym = "" if all(start in shown for start in starts) else next(others, "")
            found.append(((rank > 0, bool(synonym), rank, -node.count), node, synonym))
        return [(node, synonym) for _rank, node, synonym in sorted(found, key=lambda hit: hit[0])]

    def _folder(self, key: str, label: str, parent: Node | None = None) -> Node:
        if key not in self.nodes:
            self.nodes[key] = Node(key, label)
            if parent:
                parent.adopt(self.nodes[key])
        return self.nodes[key]

    def _arrange(self, root: Node, thesaurus: Thesaurus, terms: list[Term]) -> None:
        """Top terms go under their scheme, and that under its domain, as EuroVoc is printed."""
        sizes = Counter(scheme for term in terms for scheme in term.schemes)
        domains = {scheme["domain"] for scheme in thesaurus.schemes.values()} - {""}
        by_uri = {term.uri: self.nodes[str(term.number)] for term in terms if term.uri in domains}
        self._headings.update(by_uri.values())
        folders = {}
        for place, (uri, scheme) in enumerate(sorted(thesaurus.schemes.items())):
            is_part = scheme["domain"] or len(thesaurus.schemes) > 1
            if is_part and scheme["names"] and sizes[uri] <= len(terms) / 2:
                name = in_language(scheme["names"], self._language)
                folders[uri] = (f"{root.key}-s{place}", name, by_uri.get(scheme["domain"], root))
        for term in terms:
            node = self.nodes[str(term.number)]
            parents = [self.nodes[key] for key in map(str, term.broader) if key in self.nodes]
            if term.status == Status.CANDIDATE:
                parents = [self._folder(f"{root.key}-c", _("Candidate terms"), root)]
            elif term.status == Status.DEPRECATED and not (node.count or term.narrower):
                parents = [self._folder(f"{root.key}-d", _("Deprecated terms"), root)]
            elif not parents and term.uri not in domains:
                parents = [self._folder(*folders[uri]) for uri in term.schemes if uri in folders]
                self._headings.update(parents)
            for parent in parents or [root]:
                parent.adopt(node)

    def _split_by_initial(self, node: Node) -> None:
        def initial(child: Node) -> str:
            letter = label_key(child.label)[:1].upper()[:1]
            return letter if letter.isalpha() else "#"

        folders = [child for child in node.children if not child.term or child in self._headings]
        concepts = sorted((child for child in node.children if child not in folders), key=initial)
        node.children = []
        for letter, children in groupby(concepts, initial):
            folder = self._folder(f"{node.key}-i{ord(letter)}", letter, node)
            for child in children:
                child.parents.remove(node)
                folder.adopt(child)
        node.children += folders


def outline_of(view: View) -> Outline:
    language = interface_language()
    return view.remember((Outline, language), lambda: Outline(view, language))


def direct_counts(view: View) -> NDArray[np.int64]:
    """By concept number: the viewer's documents that bear that very concept."""

    def count() -> NDArray[np.int64]:
        tagging = view.snapshot.tagging()
        own = tagging.assigned & view.visible[tagging.row_of_each]
        return np.bincount(tagging.concepts[own], minlength=tagging.size)

    return view.remember(direct_counts, count)
