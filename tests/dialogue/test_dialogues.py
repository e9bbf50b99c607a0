"""Scripted dialogues on the sample."""

from pathlib import Path

import pytest
from django.db import transaction
from django.test import override_settings

from legalsearch.errors import UserError
from legalsearch.index import snapshot
from legalsearch.index.view import view_of_everything
from legalsearch.query.parser import parse
from legalsearch.sample import install
from tests.dialogue.talking import Talk, groups, ids, offers

pytestmark = pytest.mark.django_db

SCRIPTS = Path(__file__).with_name("dialogues.txt").read_text().split("\n\n")[1:]
PENSIONS = "Documents about pensions for relevant services?"


@pytest.fixture(scope="module")
def sample(django_db_setup, django_db_blocker, tmp_path_factory):
    """Installed once for the module, in a transaction around those of its tests."""
    outer = transaction.atomic()
    home = override_settings(HOME=tmp_path_factory.mktemp("sample"))
    with django_db_blocker.unblock(), home, pytest.MonkeyPatch.context() as patch:
        patch.setattr(snapshot, "_snapshot", None)
        patch.setattr(snapshot, "_serving", False)
        outer.__enter__()
        install.offer()
        view = view_of_everything()
    yield view
    with django_db_blocker.unblock():
        transaction.set_rollback(True)
        outer.__exit__(None, None, None)


def utterances(script):
    return " / ".join(row.split(" |")[0] for row in script.splitlines())[-70:]


@pytest.mark.parametrize("script", SCRIPTS, ids=utterances)
def test_dialogue(sample, script):
    rows = script.splitlines()
    talk = Talk(sample, rows.pop(0)[1:] if rows[0].startswith("@") else "student")
    for row in rows:
        said, kind, chips = (cell.strip() for cell in row.split("|"))
        wanted = chips.removesuffix(" (none)").replace("…", "; ".join(talk.chips))
        turn = talk.say(said, limit=1)
        assert (turn["act"]["kind"], "; ".join(talk.chips)) == (kind, wanted), said
        assert (turn["total"] == 0) == chips.endswith("(none)"), said
        assert turn["total"] == sample.count(parse(turn["reading"], trusted=True).tree), said
        assert turn["total"] or turn["offers"][0]["count"], said
    talk.assert_offers_are_true(turn)


def test_the_rescue_of_a_drowning_child(sample):
    def literally(query):
        hits = sample.match(parse(query).tree)
        return {sample.arrays.field_text(row, "id") for row in hits.page(0, hits.total)[0]}

    talk = Talk(sample)
    first = talk.say(PENSIONS)
    assert [column["name"] for column in first["columns"][:3]] == ["Who", "Outcome", "Subject"]
    assert list(groups(first, "Who")) == ["Military", "Civilian"]
    assert list(groups(first, "Outcome")) == ["Granted", "Refused"]
    assert "Civilians" not in groups(first, "Subject")

    drownings = literally(
        "descriptor(Pension for relevant services) descriptor(Civilians) descriptor(Drowning)"
    )
    second = talk.say("civilian and drowning", limit=0)
    assert ids(second) == drownings
    assert not groups(second, "Who")

    rivers = ids(talk.say("Documents where there was a drowning in a river."))
    assert rivers == drownings & literally("river")

    swimmers = drownings & literally("swimming")
    fourth = talk.say("Where there was someone swimming?")
    assert fourth["reply"] == (
        f"None of the {len(rivers)} documents matches “swimming”. But {len(swimmers)} of the "
        f"{len(drownings)} at step 2 (“Civilian + Drowning”) do. See those?"
    )
    assert ids(talk.say("Yes.")) == swimmers


def test_a_paragraph_of_facts_gives_the_best_matches(sample):
    turn = Talk(sample).say(
        'A baker (my client) waded into a flooded river, shouting "hold on", to save a drowning '
        "child. He owns a zebra and a helicopter. The ministry refused him a pension last week."
    )
    assert turn["reading"].startswith("any")
    assert turn["results"][0]["id"] == "marlowe"
    assert "telling words" in str(turn["notes"])


def test_the_switch_at_everything_starts_anew(sample):
    talk = Talk(sample)
    talk.say("pensions")
    for said in ("river", "river /s child"):
        assert talk.say(said, within=False)["act"]["kind"] == "new"
        assert talk.chips == [said]


def test_a_guess_is_said_and_can_be_switched(sample):
    talk = Talk(sample)
    everywhere = Talk(sample).say("child")["total"]
    talk.say("pensions")
    turn = talk.say("child")
    assert turn["reply"].startswith("Narrowed from")
    assert offers(turn)["Search everything instead"] == everywhere > turn["total"]
    assert talk.say("now cases about negligence")["reply"].startswith("New topic.")


def test_profiles_differ(sample):
    lawyer, student, other = (
        Talk(sample, one).say(PENSIONS) for one in ("lawyer", "student", "other")
    )
    assert lawyer["reading"] == "(pensions AND relevant AND services)"
    assert offers(lawyer)["Expand"] == student["total"] == other["total"] > lawyer["total"]
    for text in ("rewards an act of courage", "Leading authorities"):
        assert text in str(student["suggestions"])
        assert text not in str(lawyer["suggestions"])
    assert "Who performed the service?" in other["reply"]


def test_the_second_one_is_opened_and_explained(sample):
    talk = Talk(sample)
    second = talk.say("drowned")["results"][1]
    assert talk.say("the second one")["opened"]["id"] == second["id"]
    reply = talk.say("why the second one?")["reply"]
    assert second["title"] in reply
    assert "indexed under “Drowning”" in reply


@pytest.mark.parametrize(
    ("said", "fault"),
    [
        ("group 999", "There is no group 999"),
        ("open 999", "There is no document 999"),
        ("offer 99", "There is no offer 99"),
        ("step 7", "There is no step 7"),
        ("since 2010 before 1990", "before it begins"),
        ("(river", "never closed"),
        ("river " * 400, "at most 2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_done_is_refused_with_its_cause(sample, said, fault):
    talk = Talk(sample)
    talk.say("pensions")
    with pytest.raises(UserError, match=fault):
        talk.say(said)
    assert len(talk.research.steps) == 1


def test_one_hit_is_excluded(sample):
    talk = Talk(sample)
    before = talk.say("river")
    assert ids(talk.say("not the first one")) == ids(before) - {before["results"][0]["id"]}


def test_no_word_of_a_question_is_dropped_in_silence(sample):
    said = "pensions for a zebra not saved from a river"
    assert {"zebra", "not"} <= set(Talk(sample).say(said)["set_aside"])
    assert Talk(sample, "lawyer").say(said)["total"] == 0


def test_talk_that_no_cue_knows_is_shown_as_set_aside(sample):
    talk = Talk(sample)
    turn = talk.say("trying to get my head around negligence")
    assert turn["set_aside"] == ["trying", "head", "around"]
    assert talk.say("only since 1990")["set_aside"] == []


def test_grammar_is_not_listed_and_no_word_outlasts_its_step(sample):
    talk = Talk(sample)
    assert talk.say("pensions for a drowning in a river")["set_aside"] == []
    talk = Talk(sample, "lawyer")
    assert talk.say("pensions for services")["set_aside"] == ["for"]
    assert talk.say("only since 1990")["set_aside"] == []


def test_chatter_is_listed_and_a_literal_profile_keeps_it(sample):
    assert Talk(sample).say("what a slog, negligence")["set_aside"] == ["slog"]
    assert Talk(sample, "lawyer").say("what a slog, negligence")["total"] == 0


@pytest.mark.parametrize(
    ("said", "newest"),
    [
        ("negligence, newest first", True),
        ("the most recent cases about negligence", True),
        ("negligence sorted by date", True),
        ("earliest cases on negligence", False),
    ],
)
def test_an_order_may_come_with_the_subject(sample, said, newest):
    turn = Talk(sample).say(said)
    dates = [one["date"] for one in turn["results"] if one["date"]]
    assert turn["reading"] == Talk(sample).say("negligence")["reading"]
    assert len(set(dates)) > 2
    assert dates == sorted(dates, reverse=newest)
