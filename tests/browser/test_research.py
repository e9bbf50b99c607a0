"""The main job in Chromium, on the sample."""

import re

import pytest
from playwright.sync_api import expect

from dialogue.keeping.models import SavedDocument
from tests.browser.driving import ask, at_step, follow, settle

pytestmark = pytest.mark.usefixtures("sample")
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.mark.parametrize("scripts", [True, False])
def test_search_gather_type_back_read(open_page, scripts):
    page = open_page(java_script_enabled=scripts)
    page.goto("/")
    expect(page.locator(".fictional")).to_be_visible()
    ask(page, "pension!")
    everything = at_step(page, "pension!")

    groups = page.get_by_role("group", name="Subject").locator(".group")
    labels = groups.locator(".open").evaluate_all("all => all.map(one => one.title)")[:2]
    sizes = [int(text) for text in groups.locator(".count").all_inner_texts()[:2]]
    for label in labels:
        page.get_by_label(f"Tick: {label}", exact=True).check()
    page.get_by_role("button", name="Gather the ticked groups").click()
    gathered = at_step(page, " or ".join(labels))
    assert max(sizes) < gathered <= sum(sizes) < everything

    ask(page, '"relevant services" /p claim!')
    assert 0 < at_step(page, '"relevant services" /p claim!') < gathered
    page.go_back()
    assert at_step(page, " or ".join(labels)) == gathered

    follow(page.locator(".hit h2 a").first)
    expect(page.locator("#match")).to_have_text(re.compile("pension", re.IGNORECASE))
    expect(page.locator(".reader-bar")).to_contain_text(f"Hit 1 of {gathered}")
    page.go_back()
    assert at_step(page, " or ".join(labels)) == gathered


def test_back_twice_from_a_document_shows_page_two(open_page):
    page = open_page()
    page.goto("/search/?q=pension!")
    for number in (2, 3):
        page.get_by_role("link", name="Next →").click()
        expect(page.locator(".paging")).to_contain_text(f"Page {number} of")
        settle(page)
    follow(page.locator(".hit h2 a").first)
    expect(page.locator(".reader-bar")).to_contain_text("Hit 41 of")
    for number in (3, 2):
        page.go_back()
        expect(page.locator(".paging")).to_contain_text(f"Page {number} of")
        settle(page)
    expect(page).to_have_url(re.compile("page=2"))
    expect(page.locator(".hit .position").first).to_have_text("21")


def test_completions_by_keyboard(open_page, assert_accessible):
    page = open_page()
    page.goto("/")
    page.locator("#q").press_sequentially("drown")
    expect(page.get_by_role("option").first).to_contain_text("Drowning")
    assert_accessible(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert at_step(page, "Drowning") > 20


def test_the_reader_steps_through_matches_and_copies_a_quotation(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/search/?q=text(warrant!) AND type(opinion)")
    follow(page.locator(".hit h2 a").first)
    before = page.locator("#match-number").inner_text()
    page.get_by_label("Next match").click()
    expect(page.locator("#match-number")).not_to_have_text(before)
    paragraph = page.locator(".text p").last
    paragraph.select_text()
    page.get_by_role("button", name="Copy quotation with citation").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    citation = page.locator("#copy").get_attribute("data-citation")
    assert (
        page.evaluate("navigator.clipboard.readText()") == f"“{paragraph.inner_text()}” {citation}"
    )


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", **PHONE}], ids=["wide", "phone"])
def test_pages_are_accessible_and_fit(open_page, assert_accessible, options):
    page = open_page(**options)
    for address in ["/", "/help/", "/accounts/login/", "/search/?q=(lease", "/search/?q=pensions"]:
        page.goto(address)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
    if options:
        page.get_by_role("button", name="Menu").click()
        expect(page.get_by_role("link", name="My research")).to_be_visible()
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Narrow by group").click()
        assert_accessible(page)
    label = page.locator(".group .open").first.get_attribute("title")
    page.locator(".group .open").first.click()
    at_step(page, label)
    follow(page.locator(".hit h2 a").first)
    expect(page.locator("#related .related")).to_be_attached()
    page.get_by_role("link", name="Save", exact=True).click()
    expect(page.get_by_label("Note", exact=True)).to_be_focused()
    assert_accessible(page)


def test_words_are_edited_and_the_other_constraints_stay(open_page):
    page = open_page()
    page.goto("/search/?q=pension! /p river")
    label = page.locator(".group .open").first.get_attribute("title")
    page.locator(".group .open").first.click()
    narrow = at_step(page, label)
    page.get_by_role("link", name="Edit", exact=True).click()
    expect(page.get_by_label("as an edit")).to_be_checked()
    settle(page)
    expect(page.locator("#q")).to_be_focused()
    page.keyboard.type(" claim!")
    page.keyboard.press("Enter")
    assert at_step(page, "pension! /p river claim!") >= narrow
    expect(page.locator(".chip > :first-child")).to_have_text([label, "pension! /p river claim!"])


def test_hits_are_saved_and_read_by_keyboard(open_page):
    page = open_page()
    page.goto("/search/?q=pension!")
    for key in ("j", "j", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Note", exact=True)).to_be_focused()
    page.keyboard.type("just like ours")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#hit-2").get_by_role("link", name="✓ Saved")).to_be_focused()
    assert SavedDocument.objects.get().note == "just like ours"
    for keys in (["k", "Enter"], ["j"]):
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)
    expect(page.locator(".reader-bar")).to_contain_text(re.compile("Hit 2 of.*✓ Saved", re.DOTALL))


def test_a_failed_turn_keeps_the_page_and_says_why(open_page):
    page = open_page()
    page.goto("/search/?q=pension!")
    refusal = {"status": 429, "content_type": "text/plain", "body": "Please wait a moment."}
    page.route("**/research/**", lambda route: route.fulfill(**refusal))
    ask(page, "river")
    expect(page.locator("#toast")).to_have_text("Please wait a moment.")
    expect(page.locator("#q")).to_have_value("river")
