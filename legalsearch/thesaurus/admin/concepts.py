"""The tree, and the editor of one concept."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.index.view import View, view_for
from legalsearch.thesaurus import facts as f
from legalsearch.thesaurus import store
from legalsearch.thesaurus.admin import history, reports, reshaping, transfer
from legalsearch.thesaurus.admin.forms import ConceptForm, fingerprint, reference
from legalsearch.thesaurus.admin.pages import announce, go_on, page, require
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.languages import interface_language
from legalsearch.thesaurus.likeness import likely_matches
from legalsearch.thesaurus.models import Concept, Label, Thesaurus
from legalsearch.thesaurus.outline import Node, outline_of
from legalsearch.thesaurus.resolving import local_terms
from legalsearch.thesaurus.views import concept_details, node_or_404, search_results

_MOST_SUGGESTED = 20
_DEEPEST_OPENED = 20


class Branch(NamedTuple):
    node: Node
    branches: list["Branch"]  # empty while closed


@admin.register(Concept)
class ConceptAdmin(admin.ModelAdmin):
    """Its pages are all our own, since every edit must be checked and enter the history."""

    search_fields = ["labels__text"]
    ordering = ["pk"]

    def get_urls(self) -> list[URLPattern]:
        routes: list[tuple[str, Any, str]] = [
            ("", tree, "concept_changelist"),
            ("add/", add, "concept_add"),
            ("<int:number>/change/", change, "concept_change"),
            ("<int:number>/history/", history.history, "concept_history"),
            ("<int:number>/move/", reshaping.move, "move"),
            ("<int:number>/merge/", reshaping.merge, "merge"),
            ("<int:number>/deprecate/", reshaping.deprecate, "deprecate"),
            ("<int:number>/accept/", reshaping.accept, "accept"),
            ("branch/", branch, "branch"),
            ("suggest/", suggest, "suggest"),
            ("history/", history.history, "history"),
            ("history/<int:pk>/undo/", history.undo, "undo"),
            ("candidates/", reports.candidates, "candidates"),
            ("reports/untagged/", reports.untagged, "untagged"),
            ("reports/usage/", reports.usage, "usage"),
            ("reports/misses/", reports.misses, "misses"),
            ("reports/misses/<int:pk>/", reports.mend_miss, "miss"),
            ("import/", transfer.upload, "import"),
            ("import/<int:pk>/", transfer.confirm, "confirm"),
            ("export/<int:pk>.<slug:suffix>", transfer.download, "export"),
        ]
        guarded = self.admin_site.admin_view
        return [
            path(route, guarded(view), name=f"thesaurus_{name}") for route, view, name in routes
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Concept], search_term: str
    ) -> tuple[QuerySet[Concept], bool]:
        """For the autocomplete fields of other pages."""
        found = _offered(view_for(request.user), search_term)
        return queryset.filter(pk__in=[int(node.key) for node, _synonym in found]), False

    def has_delete_permission(self, request: HttpRequest, obj: Concept | None = None) -> bool:
        return False  # A concept is deprecated or merged, so that documents keep their meaning.


def tree(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    view = view_for(request.user)
    outline = outline_of(view)
    context = search_results(outline, request.GET.get("q", ""))
    branches = _branches(view, outline.nodes.get(request.GET.get("open", "")))
    return page(request, "tree", _("Thesaurus"), branches=branches, **context)


def branch(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    node = outline_of(view_for(request.user)).nodes.get(request.GET.get("open", ""))
    if node is None:
        raise Http404
    branches = [Branch(child, []) for child in node.children]
    return render(request, "admin/thesaurus/branches.html", {"branches": branches})


def suggest(request: HttpRequest) -> HttpResponse:
    require(request, "view")
    view = view_for(request.user)
    suggestions = [
        {"value": reference(node.label, node.key), "label": synonym or node.parents[0].label}
        for node, synonym in _offered(view, request.GET.get("q", ""))
    ]
    return JsonResponse({"suggestions": suggestions})


def add(request: HttpRequest) -> HttpResponse:
    """Under the node given as `under`: a concept, or a thesaurus itself."""
    require(request, "add")
    view = view_for(request.user)
    outline = outline_of(view)
    parent = outline.nodes.get(request.GET.get("under", ""))
    root = [*outline.paths(parent)[0], parent][0] if parent else None
    if root is None and len(outline.roots) == 1:
        root = outline.roots[0]
    thesaurus = Thesaurus.objects.filter(pk=root.key[1:]).first() if root else None
    if thesaurus and thesaurus.is_sample and not parent:
        thesaurus = None  # It would go when the sample does.
    initial = {f"preferred_{interface_language()}": request.GET.get("label", "")}
    if parent and parent.term:
        initial["add_broader"] = reference(parent.label, parent.key)
    form = ConceptForm(
        request.POST or None, view, thesaurus.pk if thesaurus else 0, set(), initial=initial
    )
    if form.is_valid():
        if broader := form.cleaned_data["add_broader"]:
            thesaurus = Thesaurus.objects.filter(concepts=broader).first()
        try:
            with editing(thesaurus or local_terms(), request.user) as draft:
                draft.rewrite(form.facts())
        except UserError as error:
            form.add_error(None, str(error))
        else:
            announce(request, draft.edit)
            return go_on(request, draft.key)
    context = {"form": form, "branches": _branches(view, parent), "thesaurus": thesaurus}
    return page(request, "concept", _("Add a concept"), section="tree", **context)


def change(request: HttpRequest, number: int) -> HttpResponse:
    require(request, "change" if request.method == "POST" else "view")
    view = view_for(request.user)
    node = node_or_404(view, number)
    if node.key != str(number):
        return redirect("admin:thesaurus_concept_change", node.key)
    concept = Concept.objects.get(pk=number)
    facts = store.read(Concept.objects.filter(pk=number))[node.key]
    form = ConceptForm(request.POST or None, view, concept.thesaurus_id, facts)
    if request.method == "POST" and request.POST.get("version") != fingerprint(facts):
        form.errors.clear()
        form.add_error(None, _stale())
    elif form.is_valid():
        try:
            with editing(concept, request.user) as draft:
                if draft.facts != facts:
                    raise UserError(_stale())
                draft.rewrite(form.facts())
        except UserError as error:
            form.add_error(None, str(error))
        else:
            announce(request, draft.edit)
            return go_on(request, number)
    merged = [old for old, heir in view.atlas.survivor.items() if heir == number != old]
    context = concept_details(view, node) | {
        "form": form,
        "branches": _branches(view, node),
        "merged_labels": Label.objects.filter(concept__in=merged[:500], kind=Label.Kind.PREFERRED),
        "matches": likely_matches(view, node.label, node) if f.CANDIDATE in facts else [],
    }
    return page(request, "concept", node.label, section="tree", **context)


def _stale() -> str:
    return _("Someone changed this concept while you were editing. Open it again to see how.")


def _offered(view: View, text: str) -> list[tuple[Node, str]]:
    found = outline_of(view).search(text[:200])
    usable = [
        hit for hit in found if hit[0].term and hit[0].term.status != Concept.Status.DEPRECATED
    ]
    return usable[:_MOST_SUGGESTED]


def _branches(view: View, current: Node | None) -> list[Branch]:
    """The tree, opened down to the current node."""
    outline = outline_of(view)
    opened = outline.roots if len(outline.roots) == 1 else []
    if current:
        opened = [*outline.paths(current)[0], current][:_DEEPEST_OPENED]

    def level(nodes: list[Node], depth: int) -> list[Branch]:
        return [
            Branch(
                node, level(node.children, depth + 1) if node in opened[depth : depth + 1] else []
            )
            for node in nodes
        ]

    return level(outline.roots, 0)
