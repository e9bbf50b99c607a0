import io

import orjson
import pytest
from django.core.management import CommandError, call_command

from dialogue.models import Conversation


@pytest.fixture
def chat(monkeypatch):
    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        output = io.StringIO()
        call_command("chat", *options, stdout=output)
        return output.getvalue()

    return run


def test_one_line_in_gives_one_turn_out(acts, chat):
    lines = ["help", "state aid", "(wine", "", "only wine", "more", "the first one"]
    turns = list(map(orjson.loads, chat(lines, "--json", "--limit", "10").splitlines()))
    assert [turn.get("total") for turn in turns] == [45, 45, None, 45, 15, 15, 15]
    assert "never closed" in turns[2]["error"]
    assert [len(turn["results"]) for turn in turns[4:6]] == [10, 5]
    assert turns[6]["opened"]["id"] == turns[4]["results"][0]["id"]
    assert not Conversation.objects.exists()


def test_pages_are_turned_by_number_and_back(acts, chat):
    lines = ["state aid", "page 5", "previous page", "go to page 1"]
    turns = map(orjson.loads, chat(lines, "--json", "--limit", "10").splitlines())
    first, fifth, fourth, again = (turn["results"] for turn in turns)
    assert (len(fifth), len(fourth)) == (5, 10)
    assert again == first != fourth


def test_groups_are_picked_by_the_numbers_printed(acts, chat):
    printed = chat(["state aid", "2"])
    count, label = next(line for line in printed.splitlines() if "[2]" in line).split()[1:]
    assert f"Narrowed from 45. There are {count} documents." in printed
    assert f"descriptor({label})" in printed


def test_an_unknown_profile_is_refused(db, chat):
    with pytest.raises(CommandError, match="Choose from: lawyer, student, other"):
        chat([], "--profile", "judge")
