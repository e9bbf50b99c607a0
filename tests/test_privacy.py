"""Every URL, as people who may read neither a private collection nor Ana's research in it."""

import logging
import re

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from dialogue.constraints import choice_of
from dialogue.keeping import alerts
from dialogue.keeping.models import Alert, Folder
from dialogue.models import Step
from legalsearch.classifier import jobs as classifier
from legalsearch.documents.models import Collection, Original
from legalsearch.index import revisions
from legalsearch.index.planner import Planner
from legalsearch.index.view import view_for
from legalsearch.jobs.queue import enqueue
from legalsearch.jobs.worker import run_pending
from legalsearch.progress import silent
from legalsearch.related.building import build
from legalsearch.related.landscape import landscape_of
from legalsearch.taxonomy.accepting import accept
from legalsearch.taxonomy.models import Taxonomy
from legalsearch.taxonomy.proposing import propose
from tests.classifier import examples
from tests.walking import (
    ABSENT,
    POSTED,
    Person,
    assert_same,
    assert_silent,
    path_of,
    routes,
    things,
)

# The private collection's words, name, type, source and citations; then what Ana herself wrote.
PRIVATE = ("nightjar", "zeppelin", "quokka", "dossier", "aidememoire", "wombat", "777 u.s.")
ANAS = ("marzipan",)
# The routes that refuse outright what is not theirs.
REFUSED = "(api/|my/)?(research|conversations|steps|documents|alerts|folders|issues|thesaurus)/<"
REFUSED += "|admin/taxonomy/.*<"


def load_public(library):
    library.thesaurus(examples.thesaurus())
    cases = [
        one
        | {
            "id": f"case{number}",
            "title": f"Case {number}",
            "type": "judgment",
            "date": str(1980 + number),
            "citation": f"10{number} U.S. 1",
            "text": f"{one['text']}. See 101 U.S. 1." if number % 5 == 2 else one["text"],
        }
        for number, one in enumerate(examples.labelled(36))
    ]
    public = library.add(*cases, collection="reports")
    classifier.training.train(library.view)
    propose(silent, public.pk)
    build()
    return things(
        document=library.row("case1"),
        collection=public.pk,
        thesaurus=public.thesaurus_id,
        concept=library.view.find_concepts("fishing")[0],
        taxonomy=public.taxonomy.pk,
        topic=public.taxonomy.topics.earliest("pk").pk,
    )


def load_private(library):
    """It shares words, descriptors and citations with the public cases, and has its own."""
    plots = [
        "The nightjar takeover needs a quokka deal.",
        "The zeppelin merger has a wombat clause.",
    ]
    memos = [
        {
            "id": f"secret{number}",
            "title": f"Nightjar v. Wombat {number}",
            "type": "aidememoire",
            "source": "Wombat & Co",
            "date": str(2030 + number % 3),
            "citation": f"777 U.S. {number}",
            "text": f"{plots[number % 2] * 3} {examples.text_on('fishing', seed=number)}. "
            "See 101 U.S. 1; 777 U.S. 1.",
            "descriptors": ["fishing", ["Quokka deal", "Zeppelin merger"][number % 2]],
        }
        for number in range(30)
    ]
    unindexed = {"id": "secret-new", "text": f"{plots[0]} {examples.TROUBLED} On fishing."}
    private = library.add(*memos, unindexed, collection="dossier", public=False)
    with revisions.write():
        private.readers.add(Group.objects.get(name="Firm"))
    row = library.row("secret1")
    Original.objects.create(document_id=row, name="nightjar.txt", content=b"nightjar")
    return private, row


def learn_from_private(library, ana, private):
    """Ana runs every job that draws on it."""
    for function in (classifier.train, classifier.classify):
        job = enqueue(function, "For the dossier", ana.user, asker=ana.user.pk, collections=[])
    run_pending()
    job.refresh_from_db()
    assert job.state == "done"
    propose(silent, private.pk)
    taxonomy = Taxonomy.objects.get(collection=private)
    topics = list(taxonomy.topics.values_list("pk", flat=True))
    accept(silent, taxonomy.pk, topics, False, ana.user.pk)
    build()
    landscape = landscape_of(view_for(ana.user))
    issue = next(
        number
        for place, number in enumerate(landscape.universe.numbers.tolist())
        if any(word in str(landscape.name(place)).lower() for word in PRIVATE)
    )
    keys = {"job": job.pk, "taxonomy": taxonomy.pk, "topic": topics[0], "issue": issue}
    return keys | {"token": ana.user.token_set.get().pk, "user": ana.user.pk}


def test_outsiders_find_no_trace_of_a_private_collection(library):
    public, librarians = load_public(library), Group.objects.get(name="Librarian")
    ana = Person("ana", librarians, Group.objects.create(name="Firm"))
    visitor, researcher, librarian = Person(), Person("rui"), Person("lia", librarians)
    own = {
        one: things(**public | one.keep({"q": "trawler"}, public["document"]))
        for one in (visitor, researcher, librarian)
    }

    def walk(private, *people):
        alerts.run()
        return {
            f"{one.user}: {request}": answer
            for one, only in people
            for request, answer in one.walk({"private": private, "own": own[one]}, only).items()
        }

    # Loading it changes nothing for them, and what is Ana's is as absent as what never was.
    people = (
        (researcher, "(?!admin)"),
        (librarian, "admin/(?!auth|axes|keeping|guidance|.*object_id>/$)"),
    )
    before = walk(things(), *people)
    private, row = load_private(library)
    hers = ana.keep({"choose": choice_of('"nightjar takeover"', "Nightjar")}, row, "marzipan")
    hers |= {"collection": private.pk, "concept": library.view.find_concepts("Quokka deal")[0]}
    unshared = things(**hers | {"share": ABSENT})
    assert_same(before, walk(unshared, *people))

    # Nor does learning from it: they get the same order, issues and recommendations.
    hers = things(**hers, **learn_from_private(library, ana, private))
    assert_same(before, walk(unshared, *people))
    answers = walk(
        hers, (visitor, ""), (researcher, ".*<|api/conv|my/|admin"), (librarian, "admin")
    )
    assert_silent(answers, PRIVATE + ANAS)
    for request, (status, _text) in answers.items():
        who, _method, route = request.split(" ")[:3]
        if re.match("admin/(?!login|logout)", route) and who != "lia:":
            assert status in (302, 405), request
        elif request.endswith("private") and re.match(REFUSED, route):
            assert status in (401, 404, 405), request

    # All that is worth something only if these addresses do show it to one who may read it.
    assert "nightjar" in ana.get("/search/?q=nightjaq", follow=True).text
    assert "Quokka deal" in ana.get("/completions/?q=quok").text
    seen = ana.walk({"private": hers}, REFUSED + "|shared/<|admin/(documents|jobs).*/change/")
    for request, (status, text) in seen.items():
        assert status in (400, 405) or any(word in text.lower() for word in PRIVATE + ANAS), request


@pytest.mark.parametrize("how", ["she leaves the group", "the collection was public"])
def test_losing_access_hides_what_was_kept(library, settings, mailoutbox, how):
    settings.EMAIL_HOST = "mail.example.org"
    library.add({"text": "A trawler.", "type": "judgment"}, "Another trawler, with herring.")
    ana = Person("ana", Group.objects.create(name="Firm"))
    private, row = load_private(library)
    if how == "the collection was public":
        ana.user.groups.clear()
        with revisions.write():
            Collection.objects.update(public=True)
    concept = library.view.find_concepts("Quokka deal")[0]
    groups = [
        choice_of('"nightjar takeover"', "Nightjar takeover"),
        choice_of(f"descriptor(@{concept})"),
        choice_of("collection(dossier)"),
    ]
    samples = {"clicked": things(**ana.keep({"choose": groups[0]}, row))}
    for group in groups[1:]:
        ana.keep({"choose": group}, row)
    samples["typed"] = things(**ana.keep({"q": "trawler"}, row))
    path = f"/research/{samples['typed']['step']}/"
    for click in (
        {"pick": [f"0:{choice_of(f'type({one})')}" for one in ("aidememoire", "judgment")]},
        {"exclude": choice_of("zeppelin", "Zeppelin")},
        {"choose": groups[0]},
        {"choose": groups[2]},
        {"drop": 4},
        {"drop": 3},
    ):
        path = ana.post(path, click).url
    samples["last"] = things(**samples["typed"] | {"step": Step.objects.latest("pk").pk})
    ana.post(path + "alert/")
    samples["last"]["alert"] = Alert.objects.latest("pk").pk
    library.add("The nightjar takeover of a trawler.", collection="dossier")
    assert alerts.run().emails
    hers = "$|my/|research/|shared/|api/(steps|conversations)"
    mailoutbox.clear()

    ana.user.groups.clear()
    with revisions.write():
        Collection.objects.filter(pk=private.pk).update(public=False)
    assert_silent(ana.walk(samples, hers), PRIVATE)
    assert ana.get(path).context["turn"].total == 1
    assert "thoughts" in ana.get(Folder.objects.get().get_absolute_url()).text
    library.add({"text": "A third trawler.", "type": "judgment"})
    assert alerts.run().emails == 2
    assert_silent({"email": (200, " ".join(m.subject + m.body for m in mailoutbox))}, PRIVATE)

    with revisions.write():
        Collection.objects.update(public=True)
    assert "Zeppelin" in ana.get(path).text


def test_every_url_refuses_a_post_without_its_csrf_token(library):
    library.add("A trawler.")
    root = Person("root")
    User.objects.update(is_staff=True, is_superuser=True)
    sample = things(**root.keep({"q": "trawler"}, library.row("d1")))
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = root.cookies
    stores_nothing = POSTED.keys() - {"api/conversations"}
    for route in routes():
        if not route.startswith("api/"):
            assert browser.post(path_of(route, sample)).status_code == 403, route
        elif route not in stores_nothing | {"api/", "api/docs", "api/openapi.json"}:
            # There a cookie changes nothing: it takes a token.
            for send in (browser.post, browser.patch, browser.delete):
                assert send(path_of(route, sample)).status_code in (401, 405), route


def test_research_stays_out_of_the_logs(library, caplog, monkeypatch):
    library.add("A trawler.")
    ana = Person("ana", raise_request_exception=False)
    step = f"/research/{ana.keep({'q': 'trawler'}, library.row('d1'))['step']}/"

    def fail(planner, tree):
        try:
            raise KeyError(tree)
        except KeyError as error:
            raise ValueError(f"Cannot run {tree}") from error

    def research(words):
        return {
            ana.get("/search/", {"q": words}, follow=True).status_code,
            ana.get("/api/search", {"q": words}).status_code,
            ana.post(step, {"q": words}, follow=True).status_code,
        }

    caplog.handler.setFormatter(logging.getLogger().handlers[0].formatter)
    assert research("marzipan") == {200}
    assert research("(marzipan /s") == {200, 400}
    monkeypatch.setattr(Planner, "plan", fail)
    assert research("marzipan!") == {500}
    assert "ValueError" in caplog.text and "in fail" in caplog.text
    assert "marzipan" not in caplog.text
