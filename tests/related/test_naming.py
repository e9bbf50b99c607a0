import pytest
from django.template.loader import render_to_string

from legalsearch.related.building import build
from legalsearch.related.laws import weigh_laws
from legalsearch.related.views import folder_context


@pytest.mark.parametrize(
    ("text", "laws"),
    [
        ("The Fair Labor\nStandards Act of 1938 applies.", ["Fair Labor Standards Act"]),
        ("Under the Act, and in That Act.", []),
        ("the Americans with Disabilities Act", ["Americans with Disabilities Act"]),
        ("the Federal Employers' Liability Act", ["Federal Employers’ Liability Act"]),
        ("the Uniform Code of Military Justice", ["Uniform Code of Military Justice"]),
        ("Due Process Clause of the Fifth Amendment", ["Due Process Clause", "Fifth Amendment"]),
        ("Title VII of the Civil Rights Act", ["Title VII", "Civil Rights Act"]),
        ("Title VIII, and an Affirmative Action plan", []),
    ],
)
def test_laws_are_found_by_their_whole_names(text, laws):
    assert list(weigh_laws(text)) == laws


def load_with(law, library, sentence, subject="salvage"):
    judgments = law.judgments(subject)
    for judgment in judgments:
        judgment["text"] = f"{sentence} {judgment['text']}"
    library.add(*judgments)


def test_a_statute_named_once_heads_its_issue(unbuilt, library):
    unbuilt.load()
    load_with(unbuilt, library, "We read the Wrecks and Coastal Rescue Services Act.")
    build()
    name = unbuilt.related("salvage1").issues[0].name
    assert name.tiers == ["Wrecks and Coastal Rescue Services Act", "Salvage award"]


def test_a_descriptor_known_only_by_its_uri_heads_nothing(unbuilt, library):
    unbuilt.load(*unbuilt.judgments("merger", descriptors=["https://example.org/17"]))
    build()
    assert "http" not in str(unbuilt.related("merger1").issues[0].name).lower()


def test_a_clause_named_in_passing_does_not(unbuilt, library):
    unbuilt.load()
    load_with(unbuilt, library, "Nobody invokes the Wrecks Clause.")
    build()
    assert "Clause" not in str(unbuilt.related("salvage1").issues[0].name)


def test_a_law_that_only_private_files_name_is_not_shown(unbuilt, library):
    unbuilt.load()
    text = "We read the Kumquat Rescue Act. "
    files = [{"id": f"file{at}", "text": text + unbuilt.prose("salvage", -at)} for at in range(12)]
    library.add(*files, collection="firm", public=False)
    build()
    assert "Kumquat" in str(unbuilt.related("salvage1", unbuilt.everything).issues[0].name)
    assert "kumquat" not in repr(unbuilt.related("salvage1").issues[0].name).lower()


def test_a_folder_of_different_issues_under_one_law_has_that_law_as_its_thread(unbuilt, library):
    unbuilt.load()
    for subject in ("salvage", "lease"):
        load_with(unbuilt, library, "We read the Harbour Estates Act.", subject)
    build()
    context = folder_context(library.view, [library.row("salvage1"), library.row("lease1")])
    assert context["thread"].issues == []
    assert context["thread"].heading == ("Harbour Estates Act", 2)
    assert "<strong>Harbour Estates Act" in render_to_string("related/folder.html", context)
