"""The admin and the public browser, without a browser."""

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from legalsearch.jobs.models import Job, Upload
from legalsearch.jobs.worker import run_pending
from legalsearch.thesaurus import misses
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.models import Concept, Edit, Miss, Thesaurus


@pytest.fixture(autouse=True)
def law(desk):
    return desk.load().thesaurus


def url(name, *arguments):
    return reverse(f"admin:thesaurus_{name}", args=arguments)


def form_values(response):
    return {field.name: field.value() for field in response.context["form"] if field.value()}


def test_the_editor_saves_labels_and_links(desk, librarian):
    address = url("concept_change", desk.number("contract"))
    values = form_values(librarian.get(address))
    assert "Nothing was changed" in librarian.post(address, values, follow=True).text
    values |= {"preferred_en": "agreement", "add_broader": "labour law", "add_related": "tort"}
    librarian.post(address, values | {"new_language": "fr", "new_label": "contrat"})
    assert desk.term("contrat").labels()[0] == ("pt", "contrato")
    assert (desk.term("C1").label("en"), desk.term("C1").synonyms) == (
        "agreement",
        [("en", "contract")],
    )
    assert desk.linked("agreement", "broader") == ["civil law", "labour law"]
    assert desk.linked("tort", "related") == ["agreement", "dismissal"]
    assert Edit.objects.last().user == librarian.user
    assert "while you were editing" in librarian.post(address, values).text


def test_a_loop_is_spelled_out(desk, librarian):
    response = librarian.get(url("move", desk.number("civil law")), {"target": "sale"})
    assert "civil law &gt; contract &gt; sale &gt; civil law" in response.text


def test_a_preview_changes_nothing_until_confirmed(desk, library, librarian):
    library.add({"title": "The snail case", "descriptors": ["negligence"]})
    address = url("merge", desk.number("tort"))
    assert "The snail case" in librarian.get(address, {"target": "contract"}).text
    assert not library.find("descriptor(contract)")
    librarian.post(address, {"target": "contract"})
    assert library.find("descriptor(contract)") == {"d1"}


def test_a_narrower_term_is_added_to_its_parents_thesaurus(desk, librarian, law):
    address = f"{url('concept_add')}?under={desk.number('sale')}"
    librarian.post(address, form_values(librarian.get(address)) | {"preferred_en": "auction"})
    assert (desk.linked("auction", "broader"), desk.term("auction").thesaurus) == (["sale"], law.pk)


def test_deprecated_terms_are_marked_and_not_offered(desk, librarian):
    desk.load("""
        :a a skos:Concept ; skos:prefLabel "felony" ; owl:deprecated true ; dct:isReplacedBy :c .
        :b a skos:Concept ; skos:prefLabel "felon" ; owl:deprecated true .
        :c a skos:Concept ; skos:prefLabel "serious offence" ; skos:altLabel "felonious act" .""")
    pages = [
        librarian.get(reverse("concept", args=[desk.number(x)])).text for x in ("felony", "felon")
    ]
    assert all("deprecated" in page for page in pages)
    assert ["serious offence" in page for page in pages] == [True, False]
    (offered,) = librarian.get(url("suggest"), {"q": "felon"}).json()["suggestions"]
    assert offered["value"].startswith("serious offence")


def test_a_term_with_two_parents_has_two_paths_and_counts_once(desk, library, client):
    desk.load(desk.law + ":sale skos:broader :tort .")
    library.add({"descriptors": ["sale"]})
    paths = client.get(reverse("concept", args=[desk.number("sale")])).context["paths"]
    assert [[node.label for node in path[1:]] for path in paths] == [
        ["civil law", "contract"],
        ["civil law", "tort"],
    ]
    number = desk.number("civil law")
    assert "See 1 document<" in client.get(reverse("concept", args=[number])).text
    assert library.find(f"descriptor(@{number})") == {"d1"}


def test_schemes_and_initials_keep_lists_short(desk, client):
    desk.load(
        ':d a skos:Concept ; skos:prefLabel "12 Fruit" . :s a skos:ConceptScheme ; skos:prefLabel '
        '"1206 pomes" ; <http://publications.europa.eu/ontology/euvoc#domain> :d .'
        ':quince skos:prefLabel "quince" ; skos:inScheme :s .'
        + "".join(f':n{n} skos:prefLabel "{"ab"[n % 2]}{n}" .' for n in range(300)),
        name="Flat",
    )
    found = client.get(reverse("thesaurus"), {"q": "quin"}).context["found"]
    assert [node.label for node in found[0][2]] == ["Flat", "Fruit", "pomes"]
    listed = client.get(found[0][2][0].url).context["children"]
    assert [node.label for node in listed] == ["A", "B", "Fruit"]


def test_candidates_are_matched_merged_and_accepted(desk, library, librarian):
    names = ["sale", "tort", "Negligense", "Lawful entry", "Unlawful entry", "Unlawful entry"]
    library.add(*({"descriptors": [name]} for name in ["lease", *names]))
    rows = librarian.get(url("candidates")).context["rows"]
    matches = {node.label: [match.label for match in found] for node, found in rows}
    assert matches == {"Unlawful entry": [], "Lawful entry": [], "Negligense": ["negligence"]}
    librarian.post(url("merge", desk.number("Negligense")), {"target": "negligence"})
    librarian.post(url("accept", desk.number("Lawful entry")))
    assert library.find("descriptor(negligence)") == {"d4"}
    assert desk.term("Lawful entry").status == "accepted"


def test_a_private_collection_leaves_no_trace(desk, library, librarian):
    library.add({"descriptors": ["sale"]})
    with editing(desk.concept("sale")) as draft:
        draft.add_synonym("vending", "en")
    pages = [
        *map(url, ["concept_changelist", "candidates", "untagged", "usage", "history", "import"]),
        *(url("concept_change", desk.number("sale")), url("suggest") + "?q=fal"),
        *(url("merge", desk.number("sale")) + f"?target={to}" for to in ("tort", "Falcon")),
        *(reverse("thesaurus") + "?q=falcon", reverse("concept", args=[desk.number("sale")])),
        url("thesaurus_changelist"),
    ]

    def seen():
        texts = (librarian.get(page).text.splitlines() for page in pages)
        return [[line for line in lines if "csrf" not in line] for lines in texts]

    before = seen()
    secret = [{"title": "Memo", "descriptors": ["sale", "Falcon"]}] * 30
    collection = library.add(*secret, {}, collection="secret", public=False)
    with editing(desk.concept("Falcon")) as draft:
        draft.add_synonym("Kestrel", "en")
    assert seen() == before
    number = desk.number("Falcon")
    for page in (
        reverse("concept", args=[number]),
        url("merge", number),
        url("undo", draft.edit.pk),
    ):
        assert librarian.get(page).status_code == 404
    collection.readers.add(Group.objects.get(name="Librarian"))
    assert "Falcon" in librarian.get(url("candidates")).text


def test_reports_of_use(library, librarian):
    library.add(*[{"descriptors": ["sale"]}] * 21, {"descriptors": ["tort"]}, {"title": "Bare"})
    usage = librarian.get(url("usage")).context
    assert [(row.node.label, row.total) for row in usage["overused"]] == [("sale", 21)]
    unused = [node.label for node, _ in usage["unused"]]
    assert unused == ["dismissal", "labour law", "lease", "negligence", "nuisance"]
    assert "Bare" in librarian.get(url("untagged")).text


def test_a_frequent_miss_becomes_a_synonym(desk, library, librarian):
    for asker, words in enumerate(["Sacking", "sacking ", "my own name"]):
        misses.count_miss(words, library.view, str(asker))
    ((miss, _),) = librarian.get(url("misses")).context["rows"]
    assert (miss.words, miss.count) == ("Sacking", 2)
    librarian.post(url("miss", miss.pk), {"synonym": "sacking", "target": "dismissal"})
    assert desk.term("sacking").label("en") == "dismissal"
    assert not librarian.get(url("misses")).context["rows"]


def test_words_that_one_person_repeats_are_not_shown(library, librarian):
    for _time in range(5):
        misses.count_miss("Hartley bribe", library.view, "one")
    assert "Hartley" not in librarian.get(url("misses")).text
    assert librarian.get(url("miss", Miss.objects.get().pk)).status_code == 404


def test_misses_of_a_private_collection_are_for_its_readers(library, librarian):
    matter = library.add({}, public=False)
    for asker in ("one", "another"):
        misses.count_miss("Hartley bribe", library.view, asker)
    assert "Hartley" not in librarian.get(url("misses")).text
    assert librarian.get(url("miss", Miss.objects.get().pk)).status_code == 404
    matter.readers.add(Group.objects.get(name="Librarian"))
    assert "Hartley" in librarian.get(url("misses")).text


def test_rare_misses_make_room(library, monkeypatch):
    monkeypatch.setattr(misses, "MOST_KEPT", 3)
    for words in ["a", "a", "b", "c", "d", "e"]:
        misses.count_miss(words, library.view, "one")
    assert sorted(Miss.objects.values_list("words", flat=True)) == ["a", "d", "e"]


def test_an_upload_is_tried_then_imported_in_the_background(desk, librarian):
    file = SimpleUploadedFile("tax.csv", b"Term,BT\nlevy,tax")
    librarian.post(url("import"), {"file": file, "name": "Tax & duty", "dry_run": "on"})
    run_pending()
    job = Job.objects.get()
    assert (["New", "levy"] in job.rows, Thesaurus.objects.count()) == (True, 1)
    librarian.post(job.link)
    run_pending()
    assert desk.linked("levy", "broader") == ["tax"]
    assert desk.concept("levy").thesaurus.name == "Tax & duty"
    assert not Upload.objects.exists()
    exported = librarian.get(url("export", desk.term("levy").thesaurus, "ttl"))
    assert b'"levy"' in b"".join(exported.streaming_content)


def test_a_thesaurus_in_use_cannot_be_deleted(desk, library, librarian, law):
    library.add({"descriptors": ["sale"]})
    spare = desk.load(':t a skos:Concept ; skos:prefLabel "levy" .').thesaurus
    for thesaurus in (law, spare):
        assert librarian.get(url("thesaurus_delete", thesaurus.pk)).status_code == 403
    librarian.user.is_superuser = True
    librarian.user.save()
    for thesaurus in (law, spare):
        librarian.post(url("thesaurus_delete", thesaurus.pk), {"post": "yes"})
    assert list(Thesaurus.objects.all()) == [law]
    assert not library.view.atlas.find("levy")


def test_losing_a_term_tells_nothing_of_the_private_documents_that_bear_it(
    desk, library, librarian, law
):
    for label in ("gift", "loan"):
        with editing(law) as draft:
            draft.rewrite({("preferred", "en", label)})
    library.add({"descriptors": ["sale", "gift"]}, public=False)
    for edit in list(Edit.objects.filter(summary__startswith="Added")):
        assert librarian.post(url("undo", edit.pk)).status_code == 302
    lines = (line for line in desk.law.splitlines() if not line.startswith((":sale", ":lease")))
    file = SimpleUploadedFile("law.ttl", desk.file("\n".join(lines)).read_bytes())
    librarian.post(url("import"), {"file": file})
    run_pending()

    assert sorted(row[1] for row in Job.objects.get().rows) == ["lease", "sale"]
    for label, shown in {"sale": 1, "lease": 1, "gift": 0, "loan": 0}.items():
        found = librarian.get(url("concept_changelist"), {"q": label}).context["found"]
        assert [path[-1].label for *_term, path in found] == ["Deprecated terms"] * shown
    assert library.find("descriptor(contract) AND descriptor(gift)") == {"d1"}


def test_a_librarian_runs_the_library_but_not_accounts_or_research(librarian):
    apps = {permission.partition(".")[0] for permission in librarian.user.get_all_permissions()}
    assert apps >= {"documents", "thesaurus", "classifier", "guidance"}
    assert not apps & {"auth", "dialogue", "keeping", "sessions"}
    assert "Add documents" in librarian.get(reverse("admin:index")).text


def test_only_an_administrator_is_offered_people(admin_client, librarian):
    homes = [client.get(reverse("admin:index")).text for client in (admin_client, librarian)]
    assert ["Invite someone" in home for home in homes] == [True, False]


def test_the_desk_counts_what_waits_where_the_librarian_may_read(library, librarian):
    library.add({"descriptors": ["sale", "easement"]}, {}, {})
    library.add({"descriptors": ["bribery"]}, {}, collection="closed", public=False)
    home = librarian.get(reverse("admin:index")).text
    assert 'Review candidate terms <span class="count">1<' in home
    assert 'Documents with no descriptors <span class="count">2<' in home


def test_the_desk_leads_to_every_list_but_those_of_failed_sign_ins(admin_client):
    home = admin_client.get(reverse("admin:index"))
    for app in home.context["available_apps"]:
        for model in app["models"]:
            linked = f'href="{model["admin_url"]}"' in home.text
            assert linked == (app["app_label"] != "axes"), model["name"]


def test_other_staff_may_do_nothing(desk, django_user_model):
    client, number = Client(), desk.number("sale")
    client.force_login(django_user_model.objects.create_user("clerk", is_staff=True))
    pages = [
        url(name, number) for name in ("concept_change", "merge", "move", "deprecate", "accept")
    ]
    pages += map(url, ["concept_add", "import", "history", "misses", "suggest", "candidates"])
    assert {client.post(page, {"target": "tort"}).status_code for page in pages} == {403}
    assert Concept.objects.get(pk=number).status == "accepted"
