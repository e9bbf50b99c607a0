import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from legalsearch.documents.models import Document
from legalsearch.taxonomy.duplicates import find_duplicates, fold
from legalsearch.taxonomy.emptiness import find_empty
from tests.taxonomy.firm import FAX, SUBJECTS

TEXT = " ".join(map(" ".join, SUBJECTS.values())) + " The rent is 1,200 a month."
PAGE = reverse("admin:taxonomy_vetting_changelist")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ({}, {}, True),
        ({"title": "Lease"}, {"title": "Lease (2)", "text": TEXT.upper()}, True),
        ({"title": "2021-03-04 lease"}, {"title": "2021-03-04 lease v2"}, True),
        ({}, {"text": TEXT.replace("carpet", "curtains")}, True),
        ({}, {"text": TEXT + " See section 12."}, True),
        ({}, {"text": TEXT.replace("1,200", "1,300")}, False),
        ({}, {"text": TEXT[: len(TEXT) // 2]}, False),
        ({"date": "2001-05-02", "docket": "1"}, {"date": "2001-05-03", "docket": "1"}, False),
        (
            {"date": "2001-05-02", "text": f"Date: May 2, 2001\n{TEXT}"},
            {"date": "2001-05-03", "text": f"Date: May 3, 2001\n{TEXT}"},
            True,
        ),
        ({"text": f"Due on 2 May 2001\n{TEXT}"}, {"text": f"Due on 3 May 2001\n{TEXT}"}, False),
        ({"title": "Regulation 1/2005"}, {"title": "Regulation 2/2005"}, False),
        ({"docket": "21-1"}, {"docket": "21-2"}, False),
        ({"citation": "1 U.S. 1"}, {"citation": "1 U.S. 2"}, False),
        ({"text": "Repealed."}, {"text": "Repealed."}, False),
    ],
)
def test_copies_fold_and_different_instruments_do_not(library, one, other, alike):
    library.add({"text": TEXT} | one, "Something else.", {"text": TEXT} | other)
    view = library.view
    first, between, last = view.arrays.rows.tolist()
    apart = [[last], [between], [first]]
    assert fold(view, [last, between, first]) == ([[last, first], [between]] if alike else apart)
    assert find_duplicates(view.arrays, view.arrays.rows) == ([[first, last]] if alike else [])


def test_many_copies_make_one_set(library):
    library.add(*[TEXT] * 30)
    rows = library.view.arrays.rows
    assert find_duplicates(library.view.arrays, rows) == [rows.tolist()]
    assert fold(library.view, []) == []


def test_cover_sheets_are_empty_and_short_rulings_are_not(library):
    ruling = "A notice sent by post is served when the recipient could have read it."
    note = "Dear Ms Hale, please find enclosed the signed lease. Kind regards."
    library.add({"title": "Scan"}, "See over.", FAX, note, TEXT, ruling)
    arrays = library.view.arrays
    found = {
        arrays.field_text(one.row, "id"): one.reason for one in find_empty(arrays, arrays.rows)
    }
    cover = "A cover note or fax sheet"
    assert found == {"d1": "No text", "d2": "Only a few words", "d3": cover, "d4": cover}


def test_the_page_lists_findings_and_deleting_asks_first(library, admin_client):
    library.add({"title": "<b>Draft</b>", "text": TEXT}, TEXT, FAX)
    assert "&lt;b&gt;Draft" in admin_client.get(PAGE).text
    assert "fax sheet</td>" in admin_client.get(PAGE, {"show": "empty"}).text
    ticked = {"action": "delete_selected", "_selected_action": library.row("d2")}
    asked = admin_client.post(reverse("admin:documents_document_changelist"), ticked)
    assert "cannot be undone" in asked.text
    assert Document.objects.count() == 3


def test_the_page_shows_nothing_of_an_unreadable_collection(library, client, django_user_model):
    secret = library.add(TEXT, TEXT, FAX, collection="merger", public=False)
    library.add(TEXT)
    user = django_user_model.objects.create(username="clerk")
    user.groups.add(Group.objects.get(name="Librarian"))
    client.force_login(user)
    page = client.get(PAGE, {"collection": secret.pk})
    assert (page.context["set_count"], page.context["empty_count"]) == (0, 0)
    assert "merger" not in page.text
