import gzip
import zipfile
from io import BytesIO

import pytest
from django.core.management import CommandError, call_command

from legalsearch.documents import limits
from legalsearch.errors import UserError
from legalsearch.thesaurus import files, skos
from legalsearch.thesaurus.atlas import Atlas
from legalsearch.thesaurus.editing import editing
from legalsearch.thesaurus.models import ColumnRule, Concept, Thesaurus


def rdf_xml(body, doctype="", encoding="UTF-8"):
    return f"""<?xml version="1.0" encoding="{encoding}"?>{doctype}
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
      xmlns:skos="http://www.w3.org/2004/02/skos/core#">{body}</rdf:RDF>""".encode(encoding)


def concept_xml(name, label, inner=""):
    return (
        f'<skos:Concept rdf:about="https://example.org/{name}">'
        f"<skos:prefLabel>{label}</skos:prefLabel>{inner}</skos:Concept>"
    )


def rename(desk, old, new):
    with editing(desk.concept(old)) as draft:
        draft.rewrite(draft.facts - {("preferred", "en", old)} | {("preferred", "en", new)})


def test_a_loop_is_named_and_search_still_finishes(desk, library, client):
    report = desk.load("""
        :a a skos:Concept ; skos:prefLabel "hen" ; skos:broader :b .
        :b a skos:Concept ; skos:prefLabel "egg" ; skos:broader :a .""")
    assert "hen > egg > hen" in report.warnings[0]
    library.add({"descriptors": ["hen"]})
    assert library.find("descriptor(egg)") == library.find("descriptor(hen)") == {"d1"}
    assert "hen" in client.get("/thesaurus/").text


def test_untagged_labels_are_shown_and_searchable(desk, library):
    desk.load(':a a skos:Concept ; skos:prefLabel "estoppel\\n" .')
    library.add({"descriptors": ["Estoppel"]})
    assert desk.term("estoppel").label("pt") == "estoppel"
    assert library.find("descriptor(estoppel)") == {"d1"}


def test_skos_xl_labels_are_ordinary_labels(desk):
    desk.load("""
        :a a skos:Concept ; xl:prefLabel :l1 ; xl:altLabel [ xl:literalForm "trust deed"@en ] .
        :l1 a xl:Label ; xl:literalForm "trust"@en .""")
    assert desk.term("trust deed").preferred == {"en": "trust"}
    assert Concept.objects.count() == 1


def test_nested_concepts_are_loaded_and_counted(desk, capsys):
    inner = f"<skos:narrower>{concept_xml('b', 'bail')}</skos:narrower>"
    call_command(
        "thesaurus", "import", desk.file(rdf_xml(concept_xml("a", "arrest", inner)), "t.rdf")
    )
    assert "2 concepts read" in capsys.readouterr().out
    assert desk.linked("bail", "broader") == ["arrest"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("t.ttl", ":scheme a skos:ConceptScheme .", "holds no concepts"),
        ("t.ttl", ":a a skos:Concept ;\n nonsense", "line 8"),
        ("t.rdf", b"<html><p>Not found</html>", "t.rdf: its XML cannot be read"),
        ("t.rdf", rdf_xml(concept_xml("a", "a") + concept_xml("b", "b"))[:-50], "cannot be read"),
        ("t.rdf", rdf_xml(concept_xml("a", "a"))[: -len("</rdf:RDF>")], "cannot be read"),
        ("t.ttl.gz", gzip.compress(b"#" * 99)[:-9], "t.ttl.gz: it is damaged"),
        ("t.ttl", "# Itália".encode("cp1252"), "save it as UTF-8"),
        ("t.docx", b"", r"\.ttl"),
        ("t.csv", b"", "t.csv: it is empty"),
    ],
)
def test_a_bad_file_fails_with_the_reason(desk, name, content, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("thesaurus", "import", desk.file(content, name))
    assert not Thesaurus.objects.exists()


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16"])
def test_xml_in_any_encoding_zipped(desk, encoding):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("in/t.rdf", rdf_xml(concept_xml("1519", "Itália"), encoding=encoding))
    desk.load(packed.getvalue(), "t.zip")
    assert desk.term("1519").label("pt") == "Itália"


def test_modest_entities_are_read(desk):
    desk.load(rdf_xml(concept_xml("&w;", "&w;"), '<!DOCTYPE r [<!ENTITY w "writ">]>'), "t.rdf")
    assert desk.term("writ").uri == "https://example.org/writ"


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize("kind", ["nested", "repeated", "external"])
def test_other_entities_are_refused(desk, kind, encoding):
    declared, used = {
        "nested": (
            '<!ENTITY e0 "ha">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12)),
            "&e12;",
        ),
        "repeated": (f'<!ENTITY e "{"a" * 100_000}">', "&e;" * 1000),
        "external": (f'<!ENTITY e SYSTEM "{desk.file("secret", "own.txt").as_uri()}">', "&e;"),
    }[kind]
    with pytest.raises(
        UserError, match="Entity .e. not defined" if kind == "external" else "expand"
    ):
        desk.load(rdf_xml(concept_xml("a", used), f"<!DOCTYPE r [{declared}]>", encoding), "t.rdf")


def test_a_file_that_is_pointed_to_is_not_opened(desk):
    other = desk.file(':b a skos:Concept ; skos:prefLabel "other" .', "other.ttl")
    assert desk.load(f":a a skos:Concept ; owl:imports <{other.as_uri()}> .").concepts == 1


def test_limits_of_size_and_nesting(desk, monkeypatch):
    with pytest.raises(UserError, match="nested"):
        desk.load(":a :b " + "<<( :a :b " * 50_000 + ":c" + " )>>" * 50_000 + " .")
    with pytest.raises(UserError, match="depth"):
        desk.load(rdf_xml("<skos:Concept><skos:broader>" * 50_000), "t.rdf")
    with pytest.raises(UserError, match="100 levels"):
        desk.load("".join(f":n{n} a skos:Concept ; skos:broader :n{n + 1} ." for n in range(150)))
    monkeypatch.setattr(files, "MOST_CONCEPTS", 5)
    with pytest.raises(UserError, match="more than 5 concepts"):
        desk.load()
    monkeypatch.setattr(skos, "MOST_TRIPLES", 5)
    with pytest.raises(UserError, match="over 5 triples"):
        desk.load()
    monkeypatch.setattr(limits, "LARGEST_FILE", limits.MEGABYTE)
    for name, pack in [("t.ttl", bytes), ("t.ttl.gz", gzip.compress)]:
        with pytest.raises(UserError, match="limit of 1 MB"):
            desk.load(pack(b" " * 3 * limits.MEGABYTE), name)


def test_a_file_updates_the_thesaurus_it_overlaps(desk):
    first = desk.load().thesaurus
    other = desk.load(':x a skos:Concept ; skos:prefLabel "tax" .', "taxes.ttl").thesaurus
    again = desk.load()
    assert (first.name, other.name) == ("Law", "taxes")
    assert again.thesaurus == first
    assert not again.added + again.changed + again.withdrawn + again.kept


def test_a_dry_run_lists_the_differences_and_saves_nothing(desk):
    desk.load()
    newer = desk.law.replace('"sale"', '"sale of goods"').replace(":lease ", ":loan ")
    report = desk.load(newer.replace('"lease"', '"loan"'), dry_run=True)
    assert report.changed == ["sale of goods: preferred label (en): “sale” → “sale of goods”"]
    assert (report.added, report.withdrawn) == (["loan"], ["lease"])
    assert desk.linked("contract", "narrower") == ["lease", "sale"]


def test_a_newer_release_keeps_local_edits(desk):
    desk.load()
    rename(desk, "sale", "purchase")
    with editing(desk.concept("contract")) as draft:
        draft.rewrite(draft.facts - {("alternative", "en", "agreement")})
    with editing(desk.concept("tort")) as draft:
        draft.merge(desk.number("contract"))
    newer = desk.law.replace('"sale"@en', '"sales"@en, "venda"@pt')
    newer += ':libel a skos:Concept ; skos:prefLabel "libel"@en ; skos:broader :tort .'
    for _ in range(2):
        report = desk.load(newer)
        assert desk.term("purchase").preferred == {"en": "purchase", "pt": "venda"}
        assert not Atlas().find("agreement")
        assert desk.linked("libel", "broader") == ["contract"]
        assert any("“sales” → “purchase”" in line for line in report.kept)


def test_a_withdrawn_term_is_deprecated_until_it_returns(desk, library):
    desk.load()
    library.add({"descriptors": ["sale"]})
    desk.load("\n".join(x for x in desk.law.splitlines() if not x.startswith((":sale", ":lease"))))
    assert desk.term("sale").status == desk.term("lease").status == "deprecated"
    assert library.find("descriptor(contract)") == {"d1"}
    desk.load()
    assert desk.term("sale").status == "accepted"


def test_a_release_that_clashes_with_a_local_label_says_so(desk):
    desk.load()
    rename(desk, "sale", "purchase")
    report = desk.load(desk.law + ':p a skos:Concept ; skos:prefLabel "Purchase"@en .')
    assert report.warnings == ["Preferred labels that several concepts share: purchase"]


def test_an_excerpt_withdraws_nothing(desk):
    desk.load()
    report = desk.load(':sale a skos:Concept ; skos:prefLabel "sales"@en ; skos:broader :civil .')
    assert "excerpt" in report.warnings[0]
    assert desk.linked("civil law", "narrower") == ["contract", "sales", "tort"]


def test_other_languages_stay_out_of_the_atlas_but_can_be_asked_for(desk):
    desk.load("""
        :a a skos:Concept ; skos:prefLabel "lease"@en-GB, "Miete"@de .
        :b a skos:Concept ; skos:prefLabel "Pacht"@de .""")
    assert desk.term("miete").labels() == [("en", "lease")]
    assert desk.term("pacht").label("en") == "Pacht"


def test_places_have_a_column_by_scheme_or_by_name(desk):
    desk.load("""@prefix ev: <http://eurovoc.europa.eu/> .
        ev:1 a skos:Concept ; skos:prefLabel "Iberia" ; skos:inScheme ev:100277 .
        ev:2 a skos:Concept ; skos:prefLabel "Algarve" ; skos:broader ev:1 .
        ev:3 a skos:Concept ; skos:prefLabel "Turkey" .
        ev:4 a skos:Concept ; skos:prefLabel "turkey" .
        :own a skos:Concept ; skos:prefLabel "Spain" .""")
    ColumnRule.objects.create(name="Own", uris="https://example.org/tests/own")
    atlas = Atlas()
    columns = {
        names["en"]: {atlas.terms[number].label("en") for number in concepts}
        for names, concepts in atlas.column_rules
    }
    assert columns == {"Place": {"Iberia", "Algarve", "Turkey"}, "Own": {"Spain"}}


def test_the_whole_thesaurus_gives_its_title_to_an_untitled_excerpt(desk):
    desk.load(':sale a skos:Concept ; skos:prefLabel "sale"@en .', "excerpt.ttl")
    desk.load()
    assert Thesaurus.objects.get().name == "Law"


def test_a_name_that_is_not_taken_up_is_pointed_out(desk):
    desk.load()
    assert "shares its URIs with “Law”" in desk.load(name="Copy").warnings[0]
