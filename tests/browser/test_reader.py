from playwright.sync_api import expect

from dialogue.keeping.models import SavedDocument

OPINIONS = """JUSTICE ASH delivered the opinion of the Court.

The lease stands.

JUSTICE OKE, dissenting.

I would void the lease."""


def test_a_passage_of_a_dissent_is_marked_and_saved_as_one(open_page, library):
    library.add({"title": "Hale v. Brook", "citation": "41 U.S. 212", "text": OPINIONS})
    page = open_page()
    page.goto(f"/documents/{library.row('d1')}/")
    page.locator("[data-role=Dissent] p").last.select_text()
    page.get_by_role("link", name="Save", exact=True).click()
    page.get_by_role("button", name="Save to the folder").click()
    expect(page.get_by_role("link", name="✓ Saved")).to_be_visible()
    assert SavedDocument.objects.get().note == (
        "“I would void the lease.” Hale v. Brook, 41 U.S. 212 (Oke, J., dissenting)"
    )
