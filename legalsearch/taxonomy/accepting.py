"""The job that turns proposed topics into concepts, with their documents as first examples."""

from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from legalsearch.documents.models import Descriptor
from legalsearch.documents.tagging import add_descriptor, with_those_merged_into
from legalsearch.errors import UserError
from legalsearch.index import revisions, snapshot
from legalsearch.index.view import view_of_everything
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress
from legalsearch.taxonomy.models import Taxonomy, Topic
from legalsearch.taxonomy.outline import Node, Outline
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.models import Concept
from legalsearch.thesaurus.resolving import Resolver


def accept(
    progress: Progress, taxonomy: int, topics: list[int], publish: bool, librarian: int
) -> Report:
    """Concepts begin as candidates, which show only with their documents and have no links.

    Publishing, which a public collection implies, shows them to all and puts them in their tree.
    """
    proposal = Taxonomy.objects.filter(pk=taxonomy).first()
    if proposal is None:
        raise UserError(_("The proposal has been replaced or deleted since."))
    view = view_of_everything()
    with revisions.write():
        Taxonomy.objects.select_for_update().filter(pk=taxonomy).first()
        kept = Outline(proposal, view).kept()
        chosen = [node for node in kept if node.topic.pk in topics]
        _make_concepts(proposal, [node.topic for node in chosen if not node.topic.concept_id])
    for done, node in enumerate(chosen):
        progress(_("Tagging documents"), done, len(chosen))
        _tag(node)
    if publish or proposal.collection.public:
        user = User.objects.filter(pk=librarian).first()
        for done, node in enumerate(kept):
            progress(_("Publishing"), done, len(kept))
            _publish(node, user)
    snapshot.catch_up(progress)
    summary = ngettext(
        "%d topic is now a concept, and its documents bear it.",
        "%d topics are now concepts, and their documents bear them.",
        len(chosen),
    )
    return Report(
        _("The accepted topics are published.") if publish else summary % len(chosen),
        link=proposal.get_absolute_url(),
        link_text=_("Back to the proposal"),
    )


def _make_concepts(taxonomy: Taxonomy, topics: list[Topic]) -> None:
    labels = [topic.label for topic in topics]
    numbers = Resolver(taxonomy.collection).resolve(labels, taxonomy.language)
    concepts = Concept.objects.in_bulk(numbers.values())
    for topic in topics:
        topic.concept = concept = concepts[numbers[topic.label]]
        topic.needs_placing = concept.status == Concept.Status.CANDIDATE
    Topic.objects.bulk_update(topics, ["concept", "needs_placing"])


def _tag(node: Node) -> None:
    """A clustering does not overrule someone who took this descriptor off a document."""
    concept = node.topic.concept_id
    assert concept
    refused = Descriptor.objects.filter(concept__in=with_those_merged_into(concept), rejected=True)
    spared = set(refused.values_list("document", flat=True))
    add_descriptor(sorted(set(node.rows.tolist()) - spared), concept)


def _publish(node: Node, user: Any) -> None:
    concept = node.topic.concept
    if concept is None or not node.topic.needs_placing:
        return
    if concept.status == Concept.Status.CANDIDATE:
        with editing(concept, user) as draft:
            draft.accept()
    above = next(filter(None, (one.topic.concept_id for one in node.ancestors())), None)
    accepted = concept.thesaurus.concepts.filter(status=Concept.Status.ACCEPTED)
    if accepted.filter(pk__in=[concept.pk, above]).count() == 2 and not concept.broader.exists():
        with editing(concept, user) as draft:
            draft.move(above, leaving=[])
            Topic.objects.filter(pk=node.topic.pk).update(needs_placing=False)
