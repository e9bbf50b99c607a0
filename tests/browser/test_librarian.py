"""A librarian edits the thesaurus in one browser while a researcher works in another."""

import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from tests.browser.driving import follow, settle

THESAURUS = """
:work a skos:Concept ; skos:prefLabel "employment"@en .
:dismissal a skos:Concept ; skos:prefLabel "dismissal"@en ; skos:broader :work .
:redundancy a skos:Concept ; skos:prefLabel "redundancy"@en ; skos:broader :work .
:wages a skos:Concept ; skos:prefLabel "wages"@en .
:leave a skos:Concept ; skos:prefLabel "leave"@en .
"""
DOCUMENTS = {"dismissal": 9, "redundancy": 7, "wages": 12, "leave": 11}


@pytest.fixture
def sign_in(open_page, library, django_user_model):
    library.thesaurus(THESAURUS)
    labels = [label for label, count in DOCUMENTS.items() for _ in range(count)]
    library.add(*({"text": "A claim.", "descriptors": [label]} for label in labels))
    user = django_user_model.objects.create_user("librarian", password="a long password")
    user.groups.add(Group.objects.get_or_create(name="Librarian")[0])

    def signed_in(**options):
        page = open_page(**options)
        page.goto("/admin/")
        page.get_by_label("Username").fill("librarian")
        page.get_by_label("Password").fill("a long password")
        page.keyboard.press("Enter")
        follow(page.get_by_role("link", name="Edit the thesaurus"))
        page.get_by_role("link", name="Terms under employment").click()
        expect(page.get_by_role("link", name="dismissal", exact=True)).to_be_visible()
        settle(page)
        return page

    return signed_in


def subjects(researcher):
    """The Subject groups of the researcher's next turn."""
    researcher.reload()
    groups = researcher.get_by_role("group", name="Subject").locator(".group")
    labels = groups.locator(".label").all_text_contents()
    counts = groups.locator(".count").all_text_contents()
    return {label.strip(): int(count) for label, count in zip(labels, counts, strict=True)}


@pytest.mark.parametrize("scripts", [True, False])
def test_rename_merge_and_undo_show_on_the_next_turn(sign_in, open_page, scripts):
    librarian, researcher = sign_in(java_script_enabled=scripts), open_page()
    researcher.goto("/search/?q=claim")
    assert subjects(researcher) == DOCUMENTS

    librarian.get_by_role("link", name="dismissal", exact=True).click()
    librarian.get_by_label("Preferred label").first.fill("termination")
    librarian.get_by_role("button", name="Save").click()
    expect(librarian.locator(".success")).to_contain_text("Renamed “dismissal” to “termination”")
    renamed = {"termination": 9, "redundancy": 7, "wages": 12, "leave": 11}
    assert subjects(researcher) == renamed

    librarian.get_by_role("link", name="redundancy", exact=True).click()
    librarian.get_by_role("link", name="Merge…").click()
    librarian.get_by_label("Merge into").fill("termination")
    librarian.get_by_role("button", name="Preview").click()
    expect(librarian.get_by_role("heading", name="7 documents are affected")).to_be_visible()
    librarian.get_by_role("button", name="Merge").click()
    expect(librarian.locator(".success")).to_contain_text("Merged")
    assert subjects(researcher) == {"termination": 16, "wages": 12, "leave": 11}

    librarian.get_by_role("link", name="Undo…").click()
    librarian.get_by_role("button", name="Undo").click()
    expect(librarian.locator(".success")).to_contain_text("Undid")
    assert subjects(researcher) == renamed


def test_terms_are_suggested_and_pages_are_accessible(sign_in, assert_accessible):
    page = sign_in()
    follow(page.get_by_role("link", name="dismissal", exact=True))
    page.get_by_label("Add a related term").fill("wag")
    expect(page.locator("datalist option")).to_have_count(1)
    assert_accessible(page)
    follow(page.get_by_role("link", name="As researchers see it"))
    assert_accessible(page)
    page.get_by_role("link", name="See 9 documents").click()
    expect(page.locator(".trail [aria-current] .count")).to_have_text("9")
