import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse
from playwright.sync_api import expect

from legalsearch.classifier import applying, training
from legalsearch.classifier.models import Classifier, Proposal
from legalsearch.documents.tagging import add_descriptor
from legalsearch.jobs.models import Job
from legalsearch.jobs.worker import run_pending
from legalsearch.thesaurus.models import Concept
from tests.classifier import examples
from tests.classifier.examples import TROUBLED, descriptors_of

OVERVIEW = "/admin/classifier/classifier/"
QUEUE = "/admin/classifier/proposal/"


def run(client, address, **fields):
    assert client.post(address, fields).status_code == 302
    run_pending()
    job = Job.objects.latest("pk")
    assert job.state == "done", job.summary
    return job


def ask(client, **fields):
    return client.post("/api/suggest", fields, content_type="application/json")


def propose(library, key, score, **options):
    library.add({"id": key, "title": f"<i>{key}</i>", "text": TROUBLED}, **options)
    return Proposal.objects.create(
        document_id=library.row(key),
        concept=Concept.objects.get(notation="fis"),
        score=score,
        by_label=False,
        applied=False,
    )


def test_train_choose_a_precision_and_evaluate_from_the_admin(indexed, librarian):
    indexed.add({"id": "new", "text": TROUBLED})
    assert "No model is trained" in librarian.get(OVERVIEW).text
    assert "120 documents" in run(librarian, OVERVIEW, action="train", collection="indexed").summary
    assert "<polyline" in librarian.get(OVERVIEW).text
    key = Classifier.objects.get().pk
    run(librarian, OVERVIEW, action="precision", classifier=key, precision=95)
    assert Classifier.objects.get().precision == 95
    assert descriptors_of("new") == {"fishing": "model"}
    page = librarian.get(QUEUE, {"kind": "applied"}).text
    assert "Words behind it" in page and "<mark>" in page
    assert ["Documents", "120"] in run(
        librarian, OVERVIEW, action="evaluate", collection="indexed"
    ).rows
    librarian.post(OVERVIEW, {"action": "delete", "classifier": key})
    assert not Classifier.objects.exists()


def test_find_a_term_and_apply_it_in_one_step(indexed, librarian):
    indexed.add({"id": "seen", "text": "An unmanned aircraft."})
    indexed.add({"id": "hidden", "text": "An unmanned aircraft."}, collection="x", public=False)
    applying.find_term(indexed.view, "unmanned aircraft", ["x"])
    link = run(librarian, OVERVIEW, action="find", term="unmanned aircraft").link
    assert "<mark>unmanned aircraft</mark>" in librarian.get(link).text
    run(librarian, link, apply_labels="all")
    assert indexed.find("descriptor(unmanned aircraft)") == {"seen"}


def test_the_queue_is_most_doubtful_first_and_works_without_javascript(indexed, librarian):
    proposals = {
        key: propose(indexed, key, p) for key, p in {"low": 0.2, "even": 0.52, "high": 0.65}.items()
    }
    response = librarian.get(QUEUE)
    assert [item["card"].id for item in response.context["items"]] == ["even", "high", "low"]
    assert "<i>" not in response.text
    librarian.post(QUEUE, {"proposal": proposals["even"].pk, "verdict": "accept"})
    librarian.post(QUEUE, {"proposal": proposals["low"].pk, "verdict": "reject"})
    assert [item["card"].id for item in librarian.get(QUEUE).context["items"]] == ["high"]
    assert indexed.find("indexed(fishing) AND collection(tests)") == {"even"}


def test_the_queue_by_keyboard(indexed, librarian, open_page, live_server):
    for number, key in enumerate("abcd"):
        propose(indexed, key, 0.5 + number / 100)
    page = open_page()
    session = {"name": "sessionid", "value": librarian.session.session_key, "url": live_server.url}
    page.context.add_cookies([session])
    page.goto(QUEUE)
    page.keyboard.press("j")
    for key in "arur":
        with page.expect_response(lambda response: response.status == 204):
            page.keyboard.press(key)
    expect(page.locator("#queue [role=status]")).to_have_text(["", "Accepted", "Rejected", ""])
    assert [descriptors_of(key) for key in "abcd"] == [{}, {"fishing": "person"}, {}, {}]
    assert descriptors_of("c", rejected=True)


def test_private_documents_are_not_in_the_queue(indexed, librarian):
    hidden = propose(indexed, "hidden", 0.5, collection="secret", public=False)
    assert librarian.get(QUEUE).context["total"] == "0"
    assert librarian.post(QUEUE, {"proposal": hidden.pk, "verdict": "accept"}).status_code == 404
    assert "secret" not in librarian.get(OVERVIEW).text
    librarian.post(OVERVIEW, {"action": "classify", "collection": "secret"})
    assert not Job.objects.exists()


def test_a_privately_trained_model_answers_only_its_readers(library, librarian, admin_client):
    library.thesaurus(examples.thesaurus())
    library.add(*examples.labelled(rename={"wine": "Kraken"}), collection="secret", public=False)
    [classifier] = training.train(library.view).classifiers
    library.add({"id": "closed", "text": TROUBLED}, collection="secret")
    assert ask(admin_client, text=TROUBLED).json()["descriptors"][0]["label"] == "fishing"
    assert ask(librarian, text=f"{TROUBLED} Kraken vineyard").json()["descriptors"] == []
    assert "Words behind it" in admin_client.get(QUEUE, {"kind": "applied"}).text
    assert "No model is trained" in librarian.get(OVERVIEW).text
    librarian.post(OVERVIEW, {"action": "delete", "classifier": classifier.pk})
    assert Classifier.objects.exists()


@pytest.mark.parametrize("address", [OVERVIEW, QUEUE])
def test_looking_and_changing_need_their_permissions(library, client, address):
    assert client.get(address).status_code == 302
    user = User.objects.create_user("clerk", is_staff=True)
    client.force_login(user)
    assert client.get(address).status_code == 403
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    assert (client.get(address).status_code, client.post(address).status_code) == (200, 403)


def test_a_pasted_text_on_the_page_and_by_api(trained, client):
    best = ask(client, text=TROUBLED).json()["descriptors"][0]
    assert (best["label"], best["accepted"]) == ("fishing", True)
    assert best["words"] and all(phrase in TROUBLED for phrase in best["words"])
    response = client.post(reverse("suggest"), {"text": f"<script>x</script> {TROUBLED}"})
    assert response.context["rows"][0]["label"] == "fishing"
    assert "<script>x" not in response.text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"text": " "}, "no text"),
        ({"text": "x" * 300_001}, "at most 300,000"),
        ({"text": "x", "language": "gibberish"}, "is unknown"),
        ({}, "text"),
    ],
)
def test_the_api_refuses_with_a_reason(library, client, fields, reason):
    response = ask(client, **fields)
    assert response.status_code == 400 and reason in response.json()["error"]


def test_the_queue_says_who_gave_a_documents_other_descriptors(trained, librarian):
    trained.add({"id": "new", "text": examples.text_on("wine", "fishing", seed=999) * 2})
    add_descriptor([trained.row("new")], trained.view.find_concepts("housing")[0])
    page = librarian.get("/admin/classifier/proposal/?kind=applied").text
    assert "from people: housing<" in page and "from the model: wine<" in page


def test_the_thesaurus_leads_to_the_page_for_a_pasted_text(indexed, client):
    assert 'href="/suggest/"' in client.get("/thesaurus/").text
