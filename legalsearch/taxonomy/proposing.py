"""The job that proposes a taxonomy and stores it."""

import numpy as np
from django.db import transaction
from django.utils.translation import gettext as _

from legalsearch.documents.models import Collection
from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.index.view import view_of_everything
from legalsearch.jobs.queue import Report
from legalsearch.progress import Progress
from legalsearch.taxonomy.growing import FEWEST_DOCUMENTS, Grown, Sprout, grow_tree, too_few
from legalsearch.taxonomy.models import LONGEST_LABEL, Leaf, Taxonomy, Topic
from legalsearch.text.folding import label_key


def propose(progress: Progress, collection: int) -> Report:
    """Replaces the collection's proposal. Concepts accepted from an earlier one stay."""
    snapshot.catch_up(progress)
    arrays = view_of_everything().arrays
    rows = np.flatnonzero(arrays.collection == collection)
    if len(rows) < FEWEST_DOCUMENTS:
        raise too_few()
    grown = grow_tree(arrays, rows, progress)
    language = arrays.values[np.bincount(arrays.attributes["language"][rows]).argmax()]
    with transaction.atomic():
        owner = Collection.objects.select_for_update().filter(pk=collection).first()
        if owner is None:
            raise UserError(_("The collection has been deleted."))
        Taxonomy.objects.filter(collection=owner).delete()
        taxonomy = Taxonomy.objects.create(collection=owner, language=language)
        _store(taxonomy, grown)
    return Report(
        _("The proposal is ready. Nothing changes until you accept its topics."),
        link=taxonomy.get_absolute_url(),
        link_text=_("Review the proposal"),
    )


def _store(taxonomy: Taxonomy, grown: Grown) -> None:
    topics: dict[str, Topic] = {}
    waiting: list[tuple[Sprout, Topic | None]] = [(sprout, None) for sprout in grown.sprouts]
    for sprout, parent in waiting:
        label, terms = sprout.wording or (_("Miscellaneous"), ())
        key = label_key(label)
        if parent and (key in topics or not sprout.wording):
            topic = parent  # With no name of its own, it is no topic of its own.
        else:
            topic = topics[key] = topics.get(key) or taxonomy.topics.create(
                parent=parent, label=label[:LONGEST_LABEL], terms=terms
            )
        waiting += [(child, topic) for child in sprout.children]
        if sprout.leaf is not None:
            Leaf.objects.create(
                topic=topic,
                number=sprout.leaf,
                rows=grown.rows[sprout.leaf].astype("<i8").tobytes(),
                sampled=int(grown.sampled[sprout.leaf]),
                products=grown.products[sprout.leaf].tolist(),
            )
