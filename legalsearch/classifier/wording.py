"""How a classifier and its precision are described, on the command line and in the admin."""

from typing import TYPE_CHECKING

from babel import Locale
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from legalsearch.classifier.models import Classifier
from legalsearch.index.view import View
from legalsearch.thesaurus.languages import interface_language
from legalsearch.thesaurus.models import Thesaurus

if TYPE_CHECKING:
    from legalsearch.classifier.algorithm.metrics import Point

_LITTLE_RECALL = 0.25
_USEFUL_RECALL = 0.33


def counted(**counts: int) -> dict[str, str]:
    return {name: intcomma(count) for name, count in counts.items()}


def language_name(code: str) -> str:
    return Locale(interface_language()).languages.get(code, code)


def name_of(view: View, classifier: Classifier) -> str:
    thesaurus = Thesaurus.objects.get(pk=classifier.thesaurus(view.atlas) or 0)
    name = f"{thesaurus.name}, {language_name(classifier.language)}"
    # Models of one thesaurus and language differ in the private collections that they learnt from.
    private = sorted(one.name for one in classifier.collections.all() if not one.public)
    return f"{name} ({', '.join(private)})" if private else name


def round_points(classifier: Classifier) -> list["Point"]:
    points = classifier.points
    return [p for p in points if p.precision % 5 == 0 or p.precision == classifier.precision]


def offer(classifier: Classifier) -> "Point | None":
    """A lower precision, where the chosen one leaves little."""
    if classifier.point and classifier.point.recall >= _LITTLE_RECALL:
        return None
    lower = [point for point in round_points(classifier) if point.precision < classifier.precision]
    useful = [point for point in lower if point.recall >= _USEFUL_RECALL]
    return useful[-1] if useful else next(iter(lower), None)


def trade_off(classifier: Classifier) -> str:
    point, lower = classifier.point, offer(classifier)
    if point is None:
        text = _(
            "It does not reach %(precision)s%% precision on held-out documents, so it applies "
            "nothing: its proposals wait for review. More labelled documents would help."
        ) % {"precision": classifier.precision}
    elif point.recall < _LITTLE_RECALL:
        text = _(
            "At %(precision)s%% precision it finds only %(recall)s%% of the descriptors of "
            "held-out documents, so little is applied."
        ) % _percentages(point)
    else:
        text = _(
            "At %(precision)s%% precision it finds %(recall)s%% of the descriptors of held-out "
            "documents."
        ) % _percentages(point)
    if lower:
        text += " " + _("At %(precision)s%% it would find %(recall)s%%.") % _percentages(lower)
    return text


def introduction(view: View, classifier: Classifier) -> str:
    return _("Model: %(name)s.") % {"name": name_of(view, classifier)} + f" {trade_off(classifier)}"


def _percentages(point: "Point") -> dict[str, int]:
    return {"precision": point.precision, "recall": round(100 * point.recall)}
