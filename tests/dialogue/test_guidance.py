import orjson
import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from dialogue.guidance import files
from dialogue.guidance.models import Profile, Rule
from dialogue.models import Conversation
from legalsearch.errors import UserError
from tests.dialogue.talking import Talk, groups

PLACES = {"South": "descriptor(Italy)", "West": "descriptor(Spain)"}
REPAID = {"Repaid": "repaid", "Kept": "NOT repaid"}


def rule(concept, options, profiles=(), **changes):
    return {
        "concept": concept,
        "heading": "Which",
        "question": "Which of these?",
        "profiles": list(profiles),
        "options": [{"label": label, "query": query} for label, query in options.items()],
        **changes,
    }


def store(*rules):
    return files.import_file(orjson.dumps({"rules": rules}))


def asked(library, said, profile="student"):
    return groups(Talk(library.view, profile).say(said), "Which")


@pytest.fixture
def librarian(client, django_user_model):
    user = django_user_model.objects.create_user("librarian")
    user.groups.add(Group.objects.get(name="Librarian"))
    client.force_login(user)
    return client


def test_a_rule_is_asked_in_a_context_about_its_concept_or_a_narrower_one(acts):
    store(rule("food", PLACES))
    assert asked(acts, "wine") == {"South": 8, "West": 7}
    assert asked(acts, "title(cheese)") == {"South": 6, "West": 6}
    assert not asked(acts, "steel")


def test_the_more_specific_rule_overrides(acts):
    store(rule("wine", REPAID), rule("food", PLACES), rule("food", REPAID, ["lawyer"]))
    assert list(asked(acts, "wine")) == list(REPAID)
    assert list(asked(acts, "cheese")) == list(PLACES)
    assert list(asked(acts, "cheese", "lawyer")) == list(REPAID)


def test_an_option_whose_concept_is_missing_is_left_out(acts):
    store(rule("wine", {**PLACES, "North": "descriptor(Norway)"}))
    assert list(asked(acts, "wine")) == list(PLACES)


def test_an_export_imports_as_it_was(db):
    store(rule("wine", PLACES, ["lawyer"]))
    exported = files.export()
    files.import_file(exported)
    assert files.export() == exported
    Rule.objects.all().delete()
    files.install_shipped()
    assert not Rule.objects.exists()
    files.import_file(exported)
    assert files.export() == exported


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (rule("wine", {"A": "(a", "B": "b"}), r"rules \[2\]: query: .*never closed"),
        (rule("wine", {"A": "a"}), "from 2 to 12 options"),
        (rule("wine", PLACES, ["judge"]), "no profile “judge”"),
        (rule("wine", PLACES, colour="red"), "“colour” is not a known field"),
        (rule("wine", PLACES, question=3), "wrong kind of value"),
        (rule("wine", PLACES, heading="Subject"), "another column"),
    ],
)
def test_a_faulty_file_changes_nothing(db, broken, fault):
    before = files.export()
    with pytest.raises(UserError, match=fault):
        store(rule("food", PLACES), broken)
    assert files.export() == before


def test_a_librarian_previews_then_saves_a_rule(acts, librarian):
    form = {"concept": "wine", "heading": "Which", "question": "Where?"}
    form |= {"options-TOTAL_FORMS": 2, "options-INITIAL_FORMS": 0}
    for place, (label, query) in enumerate(PLACES.items()):
        form |= {f"options-{place}-label": label, f"options-{place}-query": query}
    preview = librarian.post(reverse("admin:guidance_rule_preview"), form)
    assert [option["count"] for option in preview.context["options"]] == [8, 7]
    assert not asked(acts, "wine")
    assert librarian.post(reverse("admin:guidance_rule_add"), form).status_code == 302
    assert asked(acts, "wine") == {"South": 8, "West": 7}
    assert "Where?" in librarian.get(reverse("admin:guidance_rule_changelist")).text


def test_a_profile_is_previewed_without_a_trace(acts, librarian):
    address = reverse("admin:guidance_profile_preview")
    assert "descriptor(wine)" not in librarian.post(address, {"words": "wine"}).text
    assert "descriptor(wine)" in librarian.post(address, {"words": "wine", "expands": "on"}).text
    assert not Conversation.objects.exists()


def test_the_admin_imports_and_exports(librarian):
    address = reverse("admin:guidance_rule_import")
    refused = librarian.post(address, {"file": SimpleUploadedFile("rules.json", b"nonsense")})
    assert "Nothing was imported. The file is not JSON" in refused.text
    content = orjson.dumps({"profiles": [{"key": "judge", "name": "Judge"}]})
    librarian.post(address, {"file": SimpleUploadedFile("rules.json", content)})
    exported = librarian.get(reverse("admin:guidance_rule_export")).json()
    assert exported["profiles"][-1]["key"] == "judge"


def test_other_staff_cannot_touch_them(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("clerk", is_staff=True))
    for page in ("preview", "import", "export"):
        assert client.post(reverse(f"admin:guidance_rule_{page}")).status_code == 403


def test_the_default_profile_cannot_be_deleted(librarian):
    address = reverse("admin:guidance_profile_delete", args=[Profile.named("student").pk])
    assert librarian.post(address, {"post": "yes"}).status_code == 403


def test_one_click_picks_a_profile(acts, client):
    assert 'value="student" aria-pressed="true"' in client.get("/").text
    chosen = client.post(reverse("profile"), {"profile": "lawyer", "next": "//elsewhere.test/"})
    assert chosen.url == "/"
    assert 'value="lawyer" aria-pressed="true"' in client.get("/").text
    assert client.get("/search/?q=wine", follow=True).context["turn"].reading == "wine"
