"""The rescue of a drowning child, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ask, at_step

pytestmark = pytest.mark.usefixtures("sample")


def test_the_five_steps(open_page, assert_accessible):
    page = open_page()
    page.goto("/")
    ask(page, "Documents about pensions for relevant services?")
    pensions = at_step(page, "pensions for relevant services")
    for column, options in [("Who", ["Military", "Civilian"]), ("Outcome", ["Granted", "Refused"])]:
        labels = page.get_by_role("group", name=column, exact=True).locator(".label")
        expect(labels).to_have_text([*options, "Other"])

    for label in ("Civilian", "Drowning"):
        page.get_by_label(f"Tick: {label}", exact=True).check()
    page.get_by_role("button", name="Gather the ticked groups").click()
    drownings = at_step(page, "Civilian + Drowning")

    ask(page, "Documents where there was a drowning in a river.")
    rivers = at_step(page, "drowning in a river")
    assert 0 < rivers < drownings < pensions
    in_rivers = page.locator(".hit h2 a").all_inner_texts()

    ask(page, "Where there was someone swimming?")
    assert at_step(page, "swimming") == 0
    expect(page.locator("#reply")).to_contain_text(f"of the {drownings} at step 2")
    offered = int(page.locator(".notes .offer .count").first.inner_text())
    assert_accessible(page)

    second_tab = page.context.new_page()
    second_tab.goto(page.url)
    ask(second_tab, "no")
    assert at_step(second_tab, "drowning in a river") == rivers

    ask(page, "Yes.")
    expect(page.locator(".hit")).to_have_count(offered)
    assert not set(page.locator(".hit h2 a").all_inner_texts()) & set(in_rivers)
    page.reload()
    expect(page.locator(".hit")).to_have_count(offered)
    page.get_by_role("link", name="Why this?").first.click()
    expect(page.locator(".hit .unfolded").first).to_contain_text("has “swimming”")


def test_one_click_changes_the_profile(open_page):
    page = open_page(java_script_enabled=False)
    page.goto("/")
    page.get_by_role("button", name="Lawyer").click()
    expect(page.get_by_role("button", name="Lawyer", pressed=True)).to_be_visible()
    ask(page, "pensions for relevant services")
    literal = at_step(page, "pensions for relevant services")
    expect(page.locator(".lead-citation").first).to_be_visible()
    page.get_by_role("button", name="Expand").click()
    expect(page.get_by_role("button", name="Only my words")).to_contain_text(str(literal))
