import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from legalsearch.index.view import view_for
from legalsearch.thesaurus.models import Miss
from tests.dialogue.talking import Talk, ids, offers

THESAURUS = """
:support a skos:Concept ; skos:prefLabel "economic support"@en .
:aid a skos:Concept ; skos:prefLabel "State aid"@en, "auxílio estatal"@pt ;
    skos:altLabel "national aid"@en, "public subsidy"@en ;
    skos:broader :support ; skos:related :food, :unused .
:rescue a skos:Concept ; skos:prefLabel "rescue aid"@en ; skos:broader :aid .
:food a skos:Concept ; skos:prefLabel "food aid"@en ; skos:broader :support .
:unused a skos:Concept ; skos:prefLabel "dumping"@en .
:fish a skos:Concept ; skos:prefLabel "sea fish"@en ;
    skos:altLabel "cod"@en, "hake"@en, "herring"@en, "tuna"@en .
"""
ON_STATE_AID = {"phrase", "tagged", "narrower", "synonym", "portuguese"}


@pytest.fixture
def aid(library):
    library.thesaurus(THESAURUS)
    library.add(
        {"id": "phrase", "text": "State aid for a shipyard is approved."},
        {"id": "tagged", "text": "A grant to a shipyard.", "descriptors": ["State aid"]},
        {"id": "narrower", "text": "A loan to a failing bank.", "descriptors": ["rescue aid"]},
        {"id": "synonym", "text": "National aid for farms.", "descriptors": ["State aid"]},
        {"id": "portuguese", "text": "Um auxílio estatal à pesca.", "language": "pt"},
        {"id": "food", "text": "Each Member State ships food aid.", "descriptors": ["food aid"]},
        {"id": "cod", "text": "A quota for cod.", "descriptors": ["sea fish"]},
        {"id": "hake", "text": "A quota for hake.", "descriptors": ["sea fish"]},
    )
    return library


def test_state_aid_finds_what_the_phrase_misses_and_no_food_aid(aid):
    assert aid.find('"state aid"') == {"phrase"}
    assert aid.find("state aid") == {"phrase", "food"}
    talk = Talk(aid.view)
    turn = talk.say("state aid")
    assert ids(turn) == ON_STATE_AID
    assert "alone find 1; with the thesaurus and other forms, 5" in turn["notes"][0]["text"]
    assert "subsidy" not in turn["reading"]
    talk.assert_offers_are_true(turn)


@pytest.mark.parametrize(("profile", "said"), [("lawyer", "state aid"), ("student", '"state aid"')])
def test_what_is_literal_has_expansion_on_offer(aid, profile, said):
    talk = Talk(aid.view, profile)
    turn = talk.say(said)
    assert ids(turn) == aid.find(said)
    assert offers(turn)["Expand"] == len(ON_STATE_AID)
    assert ids(talk.say("yes")) == ON_STATE_AID


def test_only_neighbours_with_hits_are_suggested(aid):
    suggested = Talk(aid.view).say("state aid")["suggestions"]
    assert {note["text"]: [one["label"] for one in note["offers"]] for note in suggested} == {
        "Narrower:": ["rescue aid"],
        "Broader:": ["economic support"],
        "Related:": ["food aid"],
    }


def test_the_bodies_that_a_member_belongs_to_are_not_broader(aid):
    aid.thesaurus(
        THESAURUS.replace(":support ; skos:related", ":support, :fish, :unused ; skos:related")
    )
    suggested = Talk(aid.view).say("state aid")["suggestions"]
    assert [note["text"] for note in suggested] == ["Narrower:", "Related:"]


def test_a_member_of_a_heading_is_not_its_synonym(aid):
    assert ids(Talk(aid.view).say("cod")) == {"cod"}


def test_inflections_match(library):
    library.add("He drowned.", "A drowning.", "He was drowsy.")
    assert ids(Talk(library.view).say("drowning")) == {"d1", "d2"}


def test_a_student_finds_both_portuguese_spellings(library):
    library.add("Uma acção de despejo.", "Uma ação de despejo.", "Uma nação.", language="pt")
    assert ids(Talk(library.view).say("ação")) == {"d1", "d2"}


def test_a_set_phrase_is_not_taken_for_an_act(library):
    library.add(*["A taking needs just compensation."] * 3, "A taking and its compensation.")
    talk = Talk(library.view)
    talk.say("taking")
    assert talk.say("just compensation")["total"] == 3


def test_an_empty_set_names_its_cause_and_the_ways_out(aid):
    talk = Talk(aid.view)
    talk.say("shipyard")
    turn = talk.say("only with cod")
    assert turn["reply"].startswith("None of the 2 documents matches “cod”.")
    assert offers(turn) == {"In everything": 1, "Without “cod”": 2}

    turn = Talk(aid.view).say("shipyard loan")
    assert offers(turn) == {"Without “shipyard”": 1, "Without “loan”": 2}
    assert Miss.objects.get().words == "shipyard loan"

    talk = Talk(aid.view)
    talk.say("shipyard")
    assert talk.say("not shipyards")["reply"].startswith("Excluding “shipyards” leaves none")


def test_a_private_collection_shows_in_no_expansion_or_suggestion(aid):
    said = ["state aid", "approved", "merger", "shipyard secretive", "memos about shipyard"]

    def turns():
        found = [Talk(view_for(AnonymousUser())).say(one) for one in said]
        return [{**turn, "step": None} for turn in found]

    before = turns()
    secret = {
        "text": "Approving a public subsidy for the secretiva shipyard.",
        "type": "memo",
        "descriptors": ["State aid", "dumping", "merger with Zeta"],
    }
    aid.add(secret, collection="firm", public=False)
    assert turns() == before
    assert "subsidy" in Talk(aid.view).say("state aid")["reading"]


def test_why_gives_each_hits_grounds_to_the_owner_alone(aid, client):
    step = client.get(reverse("explore"), {"q": "state aid"}).url

    def why(key, **headers):
        return client.get(f"{step}why/{aid.row(key)}/", headers=headers)

    assert "“rescue aid”, which is narrower than “State aid”" in why("narrower").text
    assert "has “national aid”, added to your words" in why("synonym").text
    assert "<html" in why("phrase").text
    assert "<html" not in why("phrase", HX_Request="true").text
    aid.add({"id": "secret", "text": "State aid."}, collection="firm", public=False)
    assert why("secret").status_code == 404
    client.cookies.clear()
    assert why("phrase").status_code == 404


def test_a_thesaurus_edit_in_mid_conversation_leaves_counts_true(aid):
    talk = Talk(aid.view)
    talk.say("state aid")
    aid.thesaurus(THESAURUS.replace('"rescue aid"@en ; skos:broader :aid', '"rescue aid"@en'))
    talk.view = aid.view
    turn = talk.say("why")
    assert ids(turn) == ON_STATE_AID - {"narrower"}
    talk.assert_offers_are_true(turn)


def test_topics_do_not_go_together_for_sharing_a_collection(library):
    library.add(*["Milk quotas."] * 200, collection="brussels")
    texts = ["Flag."] * 6 + ["Flag immunity."] * 2 + ["Immunity."] * 8 + ["Bail."] * 24
    library.add(*texts, collection="opinions")
    talk = Talk(library.view)
    talk.say("flag")
    assert talk.say("what is immunity")["act"]["kind"] == "new"
    assert talk.say("only brussels")["total"] == 0
    assert talk.chips == ["immunity", "Brussels"]


def test_the_courts_of_a_private_collection_are_only_words(library):
    library.add({"text": "Bail.", "source": "High Court"})
    library.add({"text": "Bail.", "source": "Secrets Tribunal"}, collection="vault", public=False)
    talk = Talk(view_for(AnonymousUser()))
    for said in ("only the secrets tribunal", "only vault"):
        talk.say("new topic: bail")
        reading = talk.say(said)["reading"]
        assert "source(" not in reading
        assert "collection(" not in reading


def test_everyday_words_find_the_laws_own(library):
    library.add(
        "The employer gave notice of dismissal.",
        "The landlord evicted her.",
        "The employer lit a fire.",
        {"text": "O empregador procedeu ao despedimento.", "language": "pt"},
    )
    for said, found in [
        ("my boss fired me", {"d1"}),
        ("my landlord kicked me out", {"d2"}),
        ("o meu patrão despediu-me", {"d4"}),
    ]:
        assert ids(Talk(library.view).say(said)) == found
        assert not ids(Talk(library.view, "lawyer").say(said))


def test_an_earlier_step_is_offered_only_for_what_emptied_the_set(aid):
    talk = Talk(aid.view)
    for said in ("shipyard", "only with grant", "only with cod"):
        talk.say(said)
    reply = talk.say("in english")["reply"]
    assert "“cod”" in reply
    assert "at step" not in reply
