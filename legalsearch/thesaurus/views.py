"""The researchers' thesaurus browser."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from legalsearch.index.view import View, view_for
from legalsearch.thesaurus.languages import in_language, interface_language
from legalsearch.thesaurus.models import Label
from legalsearch.thesaurus.outline import Node, Outline, direct_counts, outline_of

_MOST_FOUND = 100
_LONGEST_SEARCH = 200


@require_safe
def thesaurus(request: HttpRequest) -> HttpResponse:
    outline = outline_of(view_for(request.user))
    context = search_results(outline, request.GET.get("q", ""))
    folder = outline.roots[0] if len(outline.roots) == 1 else None
    if "branch" in request.GET:
        folder = outline.nodes.get(request.GET["branch"])
        if folder is None or folder.term:
            raise Http404
    context |= {
        "folder": folder,
        "paths": outline.paths(folder) if folder else [],
        "children": folder.children if folder else outline.roots,
    }
    return render(request, "thesaurus/browse.html", context)


@require_safe
def concept(request: HttpRequest, number: int) -> HttpResponse:
    view = view_for(request.user)
    node = node_or_404(view, number)
    if node.key != str(number):
        return redirect("concept", node.key)
    return render(request, "thesaurus/concept.html", concept_details(view, node))


def node_or_404(view: View, number: int) -> Node:
    """The concept, or what it was merged into."""
    term = view.atlas.get(number)
    if term is None or not view.shows(number):
        raise Http404
    return outline_of(view).nodes[str(term.number)]


def search_results(outline: Outline, text: str) -> dict[str, Any]:
    text = text.strip()[:_LONGEST_SEARCH]
    found = outline.search(text) if text else []
    rows = [(node, synonym, outline.paths(node)[0]) for node, synonym in found[:_MOST_FOUND]]
    return {"q": text, "found": rows, "found_count": len(found)}


def concept_details(view: View, node: Node) -> dict[str, Any]:
    assert node.term
    term, outline, language = node.term, outline_of(view), interface_language()
    shown_in = next(
        (tag for tag, text in term.preferred.items() if text == term.label(language)), language
    )
    labels = Label.objects.filter(concept=term.number)
    hidden = set(labels.filter(kind=Label.Kind.HIDDEN).values_list("text", flat=True))
    synonyms = {}
    for tag, text in term.synonyms:
        if tag in (language, shown_in, "") and text not in hidden:
            synonyms[text.casefold()] = text
    synonyms.pop(node.label.casefold(), None)
    translations = labels.filter(kind=Label.Kind.PREFERRED).exclude(text=term.label(language))
    successor = view.atlas.get(term.successor or 0)
    replaced = [
        other.number for other in view.atlas.terms.values() if other.successor == term.number
    ]
    return {
        "node": node,
        "term": term,
        "paths": outline.paths(node),
        "children": node.children,
        "direct": int(direct_counts(view)[term.number]),
        "note": in_language(term.scope_notes, language),
        "synonyms": sorted(synonyms.values(), key=str.casefold),
        "translations": translations.order_by("language"),
        "related": outline.of(term.related),
        "successors": outline.of([successor.number] if successor else []),
        "replaced": outline.of(replaced),
    }
