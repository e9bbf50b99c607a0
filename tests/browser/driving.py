"""Steps that wait until the page, and its script, can take the next one."""

from playwright.sync_api import expect


def ask(page, text):
    page.fill("#q", text)
    page.press("#q", "Enter")


def follow(link):
    with link.page.expect_navigation():
        link.click()


def settle(page):
    page.wait_for_load_state()
    expect(page.locator(".htmx-request, .htmx-settling, .htmx-added")).to_have_count(0)


def at_step(page, label):
    """Waits for that step, and returns its count."""
    current = page.locator(".trail [aria-current]")
    expect(current.locator(".label")).to_have_text(label)
    settle(page)
    return int(current.locator(".count").inner_text())
