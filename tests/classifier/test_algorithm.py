import io
import zipfile

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.metrics import ndcg_score

from clustering.rows import SparseRows
from legalsearch.classifier.algorithm import layer, learner, metrics, packing
from legalsearch.classifier.algorithm.corpus import Words
from legalsearch.classifier.algorithm.naming import Namer
from legalsearch.classifier.algorithm.neighbours import nearest
from legalsearch.classifier.algorithm.network import Network, probability
from legalsearch.classifier.algorithm.phrases import Label, Phrases
from legalsearch.classifier.algorithm.sparse import scaled, transposed
from legalsearch.text.stems import stems
from tests.classifier import examples

NAMES = list(examples.SUBJECTS)


def words(*texts, language="en"):
    return Words.of([""] * len(texts) + list(texts), language)


def learn(texts, descriptors):
    phrases = Phrases.of([Label(n, name, True) for n, name in enumerate(NAMES)], "en")
    return learner.train(words(*texts).corpus(), descriptors, phrases, len(NAMES))


@pytest.fixture(scope="module")
def model():
    records = examples.labelled()
    descriptors = [sorted(map(NAMES.index, one["descriptors"])) for one in records]
    return learn([one["text"] for one in records], descriptors)[0]


@pytest.fixture
def vectors():
    return scaled(SparseRows.of(random_array((70, 40), density=0.3, rng=1)))


def test_the_subjects_of_a_new_text_come_first(model):
    ranking = learner.rank(model, words(examples.text_on("wine", "housing", seed=999)).corpus())
    assert {NAMES[output] for output in ranking.outputs[0, :2]} == {"wine", "housing"}
    assert ranking.scores[0, 1] > 0.8 > 0.2 > ranking.scores[0, 2]


def test_scores_do_not_depend_on_the_rest_of_the_batch(model):
    alone = learner.rank(model, words(examples.TROUBLED).corpus())
    among = learner.rank(model, words("vineyard", "", examples.TROUBLED).corpus())
    assert among.scores[2] == pytest.approx(alone.scores[0], abs=1e-5)


@pytest.mark.parametrize("text", ["", "???", "wholly unfamiliar vocabulary"])
def test_a_text_with_no_known_word_gets_nothing(model, text):
    assert (learner.rank(model, words(text).corpus()).outputs == -1).all()


def test_held_out_figures_are_not_flattered_by_memory():
    chance = np.random.default_rng(0)
    texts = [" ".join(f"w{n}" for n in chance.integers(2000, size=40)) for _ in range(300)]
    _, _, hits = learn(texts, chance.integers(len(NAMES), size=(300, 1)).tolist())
    assert hits[:, 0].mean() < 0.3  # Chance is a sixth.


def test_a_packed_model_is_plain_arrays_and_scores_the_same(model):
    content = b"".join(packing.pack(model))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        kinds = {np.load(archive.open(name)).dtype.kind for name in archive.namelist()}
    assert kinds <= set("fiub")
    corpus = words(examples.TROUBLED).corpus()
    again = learner.rank(packing.unpack(content), corpus)
    assert again.scores == pytest.approx(learner.rank(model, corpus).scores, abs=0.01)


def test_neighbours_are_those_of_a_plain_product(vectors):
    dense = vectors.to_dense()
    products = dense @ dense.T - 2 * np.eye(70)
    found = nearest(vectors, 0, 70, vectors, transposed(vectors), True)
    assert (found.documents[:, :5] == np.argsort(-products)[:, :5]).all()


def test_a_held_out_output_is_blind_to_its_own_fold(vectors):
    folds = layer.folds_of(70)
    signs = np.where(np.arange(70) % 3, -1, 1).astype(np.float32)

    def outputs(signs):
        unit = SparseRows.of(signs[None])
        return layer.train(vectors, unit, 1.0, lambda done, total: None)[1]

    before, after = outputs(signs), outputs(np.where(folds == 2, -signs, signs))
    assert after[folds == 2] == pytest.approx(before[folds == 2], abs=0.02)
    assert np.abs(after - before)[folds != 2].max() > 0.2


def test_the_network_gives_calibrated_probabilities():
    chance = np.random.default_rng(0)
    inputs = chance.normal(size=(20_000, 2)).astype(np.float32)
    true = probability(2 * inputs[:, 0] * inputs[:, 1])
    network = Network.learn(inputs, (chance.random(len(true)) < true).astype(np.float32), 0)
    assert np.abs(probability(network.logits(inputs)) - true).mean() < 0.03


def test_ndcg_agrees_with_scikit_learn():
    hits = np.random.default_rng(0).random((50, 10)) < 0.3
    hits[:, 7] = True
    expected = ndcg_score(hits, np.tile(-np.arange(10), (50, 1)), k=5)
    assert metrics.ndcg(hits, hits.sum(1)) == pytest.approx(expected)


def test_the_curve_never_splits_equal_scores_nor_trusts_a_handful():
    scores = np.repeat(np.float32([0.9, 0.6, 0.3]), [5, 35, 60])[:, None]
    hits = np.repeat([True, True, False, False], [5, 27, 8, 60])[:, None]
    best = metrics.curve(hits, scores, np.ones(100, np.int64))[-1]
    assert best == pytest.approx((80, 0.45, 0.32))


def test_unlikely_proposals_are_not_applied_to_use_up_spare_precision():
    scores = np.repeat(np.float32([0.99, 0.01]), [95, 5])[:, None]
    points = metrics.curve(scores > 0.5, scores, np.ones(95, np.int64), calibrated=True)
    assert points[40] == pytest.approx((90, 0.5, 1))


def test_portuguese_plurals_share_a_stem_without_their_accents():
    assert len(set(stems(["execucao", "execucoes"], "pt"))) == 1


@pytest.mark.parametrize(
    ("label", "text", "language", "found"),
    [
        ("olive oil", "Aid for OLIVE OILS.", "en", True),
        ("oil", "Aid for olive oil.", "en", False),  # only inside a longer label
        ("community", "A communication was sent.", "en", False),  # the same stem
        ("catch quota", "Report all catches. The quota is met.", "en", False),
        ("by-product", "The product is banned.", "en", False),
        ("Abertura da instrução", "requereu a abertura de instrucao", "pt", True),
        ("Arbeitsrecht", "Das Arbeitsrecht gilt.", "de", True),
    ],
)
def test_labels_found_in_text(label, text, language, found):
    namer = Namer([Label(0, label, True), Label(1, "olive oil", True)], language, lambda word: 0)
    assert (0 in namer.find(words(text, language=language))[0]) == found


def test_a_label_in_every_document_ranks_below_a_rare_one():
    labels = [Label(0, "member state", True), Label(1, "herring", True)]
    namer = Namer(labels, "en", lambda word: 0.01 if word == "herring" else 0.9)
    assert list(namer.find(words("Member States, member state, herring"))[0]) == [1, 0]


def test_the_date_tells_apart_descriptors_that_the_words_do_not():
    texts = [examples.text_on("wine", seed=seed) for seed in range(300)]
    dated = words(*texts)._replace(dates=[19700101 + 10_000 * (n // 10) for n in range(300)])
    descriptors = [[n // 150] for n in range(300)]
    model, _, _ = learner.train(dated.corpus(), descriptors, Phrases.of([], "en"), 2)
    asked = words(*[examples.text_on("wine", seed=999)] * 2)._replace(dates=[19750601, 20200601])
    ranking = learner.rank(model, asked.corpus())
    assert ranking.outputs[:, 0].tolist() == [0, 1] and ranking.scores[:, 0].min() > 0.8
