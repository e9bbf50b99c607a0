"""The words behind proposals. They are always quoted from the document that the viewer reads."""

from collections.abc import Sequence

from legalsearch.classifier import sources, storage
from legalsearch.classifier.algorithm.corpus import Words
from legalsearch.classifier.algorithm.reasons import Reading, Reasons, contributions
from legalsearch.index.view import View
from legalsearch.thesaurus.atlas import Term

Question = tuple[str, str, Term]  # a title, a text and a concept


def explain(
    view: View, language: str, questions: Sequence[Question], by_model: bool
) -> list[Reasons]:
    """Without a model that the viewer may use, only the concept's labels are pointed out."""
    documents = list(dict.fromkeys((title, text) for title, text, _ in questions))
    numbers = [documents.index((title, text)) for title, text, _ in questions]
    weights: dict[int, dict[tuple[bool, int], float]] = {}
    for classifier in storage.fullest(view, language) if by_model and questions else ():
        if len(weights) == len(questions):
            break
        model, concepts = storage.load(classifier.pk)
        by_use = model.memory.uses.argsort().tolist()  # Of merged concepts, the better known wins.
        outputs = {view.atlas.survivor.get(concepts[output]): output for output in by_use}
        titles, texts = zip(*documents, strict=True)
        vectors = model.features.vectors(Words.of([*titles, *texts], language).corpus())
        for at, (_, _, term) in enumerate(questions):
            if at not in weights and term.number in outputs:
                weights[at] = contributions(model, vectors, numbers[at], outputs[term.number])
    readings = [Reading(title, text, language) for title, text in documents]
    return [
        readings[numbers[at]].reasons(sources.labels_in(term, language), weights.get(at, {}))
        for at, (_, _, term) in enumerate(questions)
    ]
