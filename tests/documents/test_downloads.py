import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.urls import reverse

from legalsearch.documents.models import Collection, Document
from legalsearch.jobs.models import Job
from legalsearch.jobs.worker import run_pending
from legalsearch.thesaurus.models import Concept
from tests.documents.builders import cap_case, eurlex_act, jsonl, zipped

EUROVOC = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:skos="http://www.w3.org/2004/02/skos/core#">
<skos:Concept rdf:about="http://eurovoc.europa.eu/11">
  <skos:prefLabel xml:lang="en">kite</skos:prefLabel>
  <skos:broader><skos:Concept rdf:about="http://eurovoc.europa.eu/1">
    <skos:prefLabel xml:lang="en">toy</skos:prefLabel></skos:Concept></skos:broader>
</skos:Concept></rdf:RDF>"""


@pytest.fixture(autouse=True)
def server(write, monkeypatch):
    """A local server, which stands in for every publisher."""
    acts = {"train.jsonl": jsonl(eurlex_act()), "test.jsonl": jsonl(eurlex_act("31994R0002"))}
    folder = write("dataset.zip", zipped(acts)).parent
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as serving:
        threading.Thread(target=serving.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{serving.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEGALSEARCH_EURLEX_SOURCE", f"{address}/dataset.zip")
        monkeypatch.setenv("LEGALSEARCH_EUROVOC_SOURCE", f"{address}/handler?fileName=eurovoc")
        monkeypatch.setenv("LEGALSEARCH_CASELAW_SOURCE", address)
        yield address
        serving.shutdown()


def count(library, label):
    [number] = library.view.find_concepts(label)
    return library.view.concept_counts[number]


def test_the_button_fetches_the_acts_and_eurovoc(library, write, admin_client, settings):
    write("handler", zipped({"eurovoc.rdf": EUROVOC}))
    assert admin_client.get(reverse("download-eurlex")).status_code == 405
    for _click in range(2):
        admin_client.post(reverse("download-eurlex"))
    run_pending()
    assert "Loaded 2 documents" in Job.objects.get().summary
    collection = Collection.objects.get()
    assert (collection.public, collection.noun) == (True, "EU acts")
    assert set(Document.objects.values_list("type", flat=True)) == {"Directive", "Regulation"}
    assert count(library, "toy") == 2
    assert not list(settings.HOME.glob("download-*"))


def test_flat_labels_stand_in_until_eurovoc_can_be_had(library, run, write):
    write("eurovoc_concepts.jsonl", jsonl({"id": "11", "title": "kite"}))
    said = run("download", "eurlex")
    assert "HTTP 404" in said and "without their hierarchy" in said
    assert count(library, "kite") == 2
    acts, eurovoc = write("own/dev.jsonl", jsonl(eurlex_act())).parent, write("e.rdf", EUROVOC)
    assert "1 unchanged" in run("download", "eurlex", "--source", acts, "--eurovoc", eurovoc)
    assert (count(library, "toy"), Concept.objects.count()) == (2, 2)


def test_the_acts_load_even_with_no_labels(run):
    assert "bare numbers" in run("download", "eurlex")
    assert Document.objects.count() == 2


def test_a_failed_download_leaves_nothing(run, server, write):
    write("handler", zipped({"eurovoc.rdf": EUROVOC}))
    write("page.zip", "<html>Sign in</html>")
    assert "HTTP 404" in run("download", "eurlex", "--source", f"{server}/gone.zip", fails=True)
    assert "damaged" in run("download", "eurlex", "--source", f"{server}/page.zip", fails=True)
    assert not Collection.objects.exists() and not Concept.objects.exists()


def test_caselaw(run, write):
    write("us/VolumesMetadata.json", json.dumps([{"volume_number": str(n)} for n in range(1, 5)]))
    for number in (1, 2, 4):
        case = {"json/0001-01.json": json.dumps(cap_case(number)), "html/x.html": "<p>Again"}
        write(f"us/{number}.zip", zipped(case))
    assert "has 1 to 4" in run("download", "caselaw", "us", "9", fails=True)
    assert "cannot be listed" in run("download", "caselaw", "nowhere", "1", fails=True)
    assert "us/3.zip" in run("download", "caselaw", "U.S.", "1-3", fails=True)
    assert set(Document.objects.values_list("key", "folder")) == {("cap-1", ""), ("cap-2", "")}
    assert "1 added, 0 changed, 1 unchanged" in run("download", "caselaw", "us", "1,4")


def test_flat_labels_never_replace_eurovoc(library, run, write):
    run("thesaurus", "import", write("e.rdf", EUROVOC))
    labels = jsonl({"id": "11", "title": "kite"}, {"id": "1", "title": "toy"})
    write("eurovoc_concepts.jsonl", labels)
    assert "EuroVoc stays" in run("download", "eurlex")
    assert count(library, "toy") == 2
