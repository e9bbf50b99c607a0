"""Takes the court, collection or language out of a line: "only High Court cases in English"."""

from collections import defaultdict
from collections.abc import Iterator

from dialogue.understanding import cues
from dialogue.understanding.limits import visible_values
from dialogue.understanding.line import Line
from legalsearch.index.view import View
from legalsearch.query.tree import Attribute
from legalsearch.text.folding import label_key

_LONGEST_NAME = 8
_SHORTEST_ACRONYM = 3

Found = tuple[int, int, list[Attribute]]  # the places of the words, and what they name


def without_origins(view: View, line: Line, following: bool) -> tuple[Line, list[Attribute]]:
    origins: list[Attribute] = []
    for find in (_language, _source):
        if found := find(view, line, following):
            start, end, named = found
            line = line.standing_in(start, end)
            origins += named
    return line, origins


def _language(view: View, line: Line, following: bool) -> Found | None:
    """In a library of one language, "instruction in English" is a subject."""
    for at, key in enumerate(line.keys):
        if not (code := cues.LANGUAGES.get(key)) or not line.stands_apart(at, at + 1):
            continue
        length = line[:at].closing("written in")
        start, is_last = at - length, at + 1 == len(line)
        if not length or not (is_last or line[at + 1 :][:1].is_everyday):
            continue
        several = len(visible_values(view, "language")) > 1
        if line[:start].is_everyday or (several and is_last):
            return start, at + 1, [Attribute("language", code)]
    return None


def _source(view: View, line: Line, following: bool) -> Found | None:
    """Only among framing, so "powers of the Supreme Court" stays a subject."""
    names, links = view.remember(_names, lambda: _names(view)), cues.word_class("about")
    for start in range(len(line)):
        before = line[:start]
        if not before.is_everyday or links.intersection(before.keys):
            return None
        for end in range(min(start + _LONGEST_NAME, len(line)), start, -1):
            named = names.get(label_key(line[start:end].text))
            if not named or not line.stands_apart(start, end):
                continue
            after = line[end:]
            documents = cues.word_class("doc", "law")
            beside_documents = documents.intersection([*before.keys, *after.keys[:1]])
            ends = not after or after.keys[0] in documents | links or after.is_everyday
            if ends and (beside_documents or (following and (before or after))):
                ends_in_documents = bool(after) and after.keys[0] in documents
                return start, end + ends_in_documents, named
    return None


def _names(view: View) -> dict[str, list[Attribute]]:
    names = defaultdict(list)
    for source in visible_values(view, "source"):
        for name in set(_short_names(source)):
            names[name].append(Attribute("source", source))
    for collection in view.collections.values() if len(view.collections) > 1 else ():
        # One that is named for its subject, such as "contracts", is asked for as a subject.
        name = label_key(collection.name)
        if name not in cues.word_class("doc") and not view.find_concepts(name):
            names.setdefault(name, [Attribute("collection", collection.name)])
    return dict(names)


def _short_names(source: str) -> Iterator[str]:
    """The whole name, its initials, and each run of its words that says what kind of body it is."""
    words = label_key(source).split()
    yield " ".join(words)
    linking = cues.FUNCTION_WORDS["pt"] | {"of", "the", "for"}
    initials = "".join(word[0] for word in words if word not in linking)
    if len(initials) >= _SHORTEST_ACRONYM:
        yield initials
    bodies = cues.word_class("body")
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
            run = words[start:end]
            is_vague = run in (["court"], ["tribunal"]) or not linking.isdisjoint([run[0], run[-1]])
            if bodies.intersection(run) and not is_vague:
                yield " ".join(run)
