"""A librarian's edits to a proposal. Call them in a transaction that has locked the taxonomy."""

from django.utils.translation import gettext as _

from legalsearch.errors import UserError
from legalsearch.taxonomy.labels import MOST_PHRASES_SHOWN
from legalsearch.taxonomy.models import LONGEST_LABEL, Leaf, Topic
from legalsearch.taxonomy.outline import Node, Outline
from legalsearch.text.folding import label_key


def rename(outline: Outline, labels: dict[int, str]) -> None:
    topics = [outline.nodes[number].topic for number in labels]
    for topic in topics:
        _require_open(topic)
        label = " ".join(labels[topic.pk].replace("\0", " ").split())
        if not label_key(label):
            raise UserError(_("“%s” needs a name.") % topic.label)
        if len(label) > LONGEST_LABEL:
            raise UserError(_("A name has at most %d characters.") % LONGEST_LABEL)
        topic.label = label
    for topic in topics:
        _require_distinct(topic, outline)
    Topic.objects.bulk_update(topics, ["label"])


def merge(nodes: list[Node]) -> Topic:
    """The broadest, or else the largest, takes the documents and subtopics of the others."""
    if len(nodes) < 2:
        raise UserError(_("Tick two or more topics to merge."))
    for node in nodes:
        _require_open(node.topic)
    ranked = sorted(nodes, key=lambda node: (len(node.ancestors()), -node.size))
    survivor, *others = (node.topic for node in ranked)
    Leaf.objects.filter(topic__in=others).update(topic=survivor)
    Topic.objects.filter(parent__in=others).update(parent=survivor)
    terms = dict.fromkeys([*(other.label for other in others), *survivor.terms])
    survivor.terms = list(terms)[:MOST_PHRASES_SHOWN]
    survivor.save(update_fields=["terms"])
    Topic.objects.filter(pk__in=[other.pk for other in others]).delete()
    return survivor


def drop(nodes: list[Node]) -> None:
    """Their subtopics go with them. The documents of a subtopic stay in the topic above it."""
    if not nodes:
        raise UserError(_("Tick the topics to drop."))
    for node in nodes:
        for below in node.walk():
            _require_open(below.topic)
    Topic.objects.filter(pk__in=[node.topic.pk for node in nodes]).update(dropped=True)


def restore(outline: Outline, node: Node) -> None:
    node.topic.dropped = False
    for back in node.walk():
        _require_distinct(back.topic, outline)
    node.topic.save(update_fields=["dropped"])


def _require_open(topic: Topic) -> None:
    if topic.concept_id:
        raise UserError(_("“%s” has been accepted: change it in the thesaurus.") % topic.label)


def _require_distinct(topic: Topic, outline: Outline) -> None:
    """Two topics of one name would silently become one concept."""
    key = label_key(topic.label)
    if any(one.topic != topic and label_key(one.topic.label) == key for one in outline.kept()):
        message = _("Two topics would be called “%s”. Rename one, or merge them.")
        raise UserError(message % topic.label)
