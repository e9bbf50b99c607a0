"""Asks every URL of the project, with arguments and probes that aim at a private collection."""

import difflib
import re
from collections import defaultdict
from itertools import product
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from dialogue.constraints import choice_of
from dialogue.keeping.models import Alert, Folder, SavedDocument, Share, Token
from dialogue.models import Conversation, Step
from legalsearch.documents.models import Document

ABSENT = 987654

TYPED = [
    "trawler",
    "nightjar",
    "nightjaq",
    "night! or *jar or zep*lin",
    "documents about the quokka deal",
    "trawler /p zeppelin",
    'descriptor("Quokka dael")',
    'descriptor("Quokka deal")',
    "777 U.S. 1",
    "101 U.S. 1",
    "Nightjar v. Wombat",
    "collection(dossier) or type(aidememoire) or id(secret1)",
    "fishing",
]
BEGUN = ["nigh", "quok", "zepp", "777", "traw", "fish"]
DRAFT = "The trawler and its herring quota in the nightjar takeover. See 777 U.S. 1; 101 U.S. 1."

# By route: the kinds of thing that fill its parameters. The longest matching prefix counts.
ARGUMENTS = {
    "api/conversations/": "conversation",
    "api/steps/": "step",
    "research/": "step document",
    "documents/": "document",
    "my/research/": "conversation",
    "my/alerts/": "alert",
    "my/saved/": "saved",
    "my/folders/": "folder",
    "shared/": "share",
    "accounts/tokens/": "token",
    "accounts/join/": "nothing",
    "accounts/reset/": "nothing nothing",
    "setup/": "nothing",
    "thesaurus/": "concept",
    "issues/": "issue",
    "admin/r/": "model document",
    "admin/thesaurus/concept/": "concept",
    "admin/thesaurus/concept/history/": "nothing",
    "admin/thesaurus/concept/reports/misses/": "nothing",
    "admin/thesaurus/concept/import/": "nothing",
    "admin/thesaurus/concept/export/": "thesaurus suffix",
    "admin/thesaurus/columnrule/": "nothing",
    "admin/thesaurus/thesaurus/": "thesaurus",
    "admin/documents/collection/": "collection",
    "admin/documents/document/": "document",
    "admin/jobs/job/": "job",
    "admin/taxonomy/taxonomy/": "taxonomy",
    "admin/taxonomy/taxonomy/topic/": "topic",
    "admin/auth/group/": "group",
    "admin/auth/user/": "user",
    "admin/keeping/invitation/": "nothing",
    "admin/guidance/": "nothing",
    "admin/axes/": "nothing",
    "admin/<app_label>/": "app",
    "admin/<url>": "nothing",
}
QUERIES = {
    "api/search": [
        *({"q": typed} for typed in TYPED[::2]),
        {"q": "trawler or vineyard or tenant"},
    ],
    "search/": [{"q": typed} for typed in TYPED],
    "completions/": [{"q": typed} for typed in BEGUN],
    "thesaurus/": [{"q": typed} for typed in BEGUN],
    "api/related": [{"id": "case1"}, {"id": "secret1"}],
    "research/<pk>/typical/": [{"choice": choice_of("herring")}],
    "admin/thesaurus/concept/": [{"q": "quok"}],
    "admin/thesaurus/concept/suggest/": [{"q": "quok"}],
    "admin/documents/document/": [{"q": "nightjar"}, {"q": "secret1"}, {"tagged": "no"}],
    "admin/classifier/proposal/": [{"kind": "applied"}, {"kind": "labels"}],
    "admin/autocomplete/": [
        {"app_label": "documents", "model_name": model, "field_name": field}
        for model, field in [("descriptor", "concept"), ("document", "collection")]
    ],
}
# What only reads, though it is posted.
POSTED = {
    "draft/": {"text": DRAFT},
    "suggest/": {"text": DRAFT},
    "api/suggest": {"text": DRAFT},
    "api/related/draft": {"text": DRAFT},
    "api/conversations": {"text": "trawler or takeover"},
}


INLINE = re.compile(
    r"<style|<script(?![^>]*(?: src=|application/json))"
    r"|<[^<>]*\s(?:style|on[a-z]+|hx-on[-:\w]*)=[\"']"
    r"|=[\"']javascript:"
)


def routes(patterns=None, prefix=""):
    """With each parameter written as <name>."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = re.sub(r"\(\?P(<\w+>)[^)]*\)", r"\1", str(pattern.pattern)).strip("^$")
        route = prefix + re.sub(r"<\w+:", "<", route)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def path_of(route, things):
    wanted = re.findall(r"<\w+>", route)
    known = [prefix for prefix in ARGUMENTS if route.startswith(prefix)]
    kinds = ARGUMENTS[max(known, key=len)].split() if known else []
    assert len(kinds) >= len(wanted), f"Add sample arguments for {route}"
    for parameter, kind in zip(wanted, kinds, strict=False):
        route = route.replace(parameter, str(things[kind]), 1)
    return f"/{route}"


def things(**known):
    fixed = {"model": ContentType.objects.get_for_model(Document).pk}
    return defaultdict(lambda: ABSENT, fixed | {"suffix": "ttl", "app": "documents"} | known)


class Person(Client):
    def __init__(self, name="", *groups, **options):
        super().__init__(**options)
        self.user = None
        if name:
            self.user = User.objects.create_user(name, f"{name}@example.org")
            self.user.groups.add(*groups)
            self.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
            token = Token(user=self.user, name=f"{name}'s").issue()
            self.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def keep(self, query, document, words="thoughts"):
        """Searches, shares, watches and saves; gives the key of each."""
        path = urlsplit(self.get("/search/", query).url).path
        for action in ("share/", "alert/"):
            assert self.post(path + action).status_code == 302
        self.post(f"/documents/{document}/save/", {"folder": words, "note": words})
        self.get("/help/")  # Takes the waiting messages.
        kept = {"conversation": Conversation, "step": Step, "alert": Alert, "folder": Folder}
        keys = {kind: model.objects.latest("pk").pk for kind, model in kept.items()}
        saved, share = SavedDocument.objects.latest("pk"), Share.objects.latest("pk")
        return keys | {"saved": saved.pk, "share": share.key, "document": document}

    def ask(self, method, path, data):
        """The status and the text, after redirects within the public site."""
        options = (
            {"content_type": "application/json"} if method == "post" and "api/" in path else {}
        )
        response = getattr(self, method)(path, data, **options)
        if response.status_code == 302 and "/login/" not in response.url:
            response = self.get(response.url, follow=True)
        assert response.status_code < 500, path
        text = response.getvalue().decode()
        if response["Content-Type"].startswith("text/html"):
            assert "default-src 'self'" in response["Content-Security-Policy"]
            assert not INLINE.search(text), f"{path}: {INLINE.search(text)[0]}"
        return response.status_code, f"{response.get('Content-Disposition', '')}\n{text}"

    def walk(self, samples, only=""):
        """By request: what it gives. Whatever the walk stores is taken back."""
        answers = {}
        for route in dict.fromkeys(filter(re.compile(only).match, routes())):
            asked = [("get", query) for query in [{}, *QUERIES.get(route, [])]]
            asked += [("post", POSTED[route])] if route in POSTED else []
            paths = {path_of(route, sample): whose for whose, sample in samples.items()}
            for (path, whose), (method, data) in product(paths.items(), asked):
                with transaction.atomic():
                    answer = self.ask(method, path, data)
                    transaction.set_rollback(True)
                answers[f"{method} {route} {data} {whose if '<' in route else ''}"] = answer
        return answers


def without_keys(text):
    """Leaves out what differs between two visits anyway: secrets, keys and the time."""
    text = re.sub(r'(csrfmiddlewaretoken" value=|X-CSRFToken": )"\w+"', "", text)
    text = re.sub(
        r'(research/|step=|"step": ?|"conversation": ?|"id": ?)\d+|\d\d:\d\d[:.\d]*', "", text
    )
    text = re.sub(r"\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b", "", text)
    return re.sub(r"(?<=[>,])", "\n", text)


def assert_silent(answers, telltales):
    traces = [
        f"{request}: {found[0]}"
        for request, (_status, text) in answers.items()
        for word in telltales
        if word not in request.lower()
        and (found := re.search(f".{{0,60}}{re.escape(word)}.{{0,40}}", text.lower()))
    ]
    assert not traces, "\n".join(traces)


def assert_same(before, after):
    differences = []
    for request, (status, text) in after.items():
        old, new = (without_keys(one) for one in (before[request][1], text))
        if request.endswith("private"):  # A refusal may repeat the key that was asked for.
            old, new = (re.sub(r"\d+", "", one) for one in (old, new))
        if (status, new) != (before[request][0], old):
            lines = difflib.unified_diff(old.split("\n"), new.split("\n"), n=0, lineterm="")
            differences.append(f"{request}: {' '.join(lines)[:400]}")
    assert not differences, "\n".join(differences)
