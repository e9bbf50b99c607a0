from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from dialogue.keeping.models import Token
from legalsearch.index import revisions


class Person(Client):
    """Someone with a browser of their own."""

    user = None

    def search(self, query):
        """The path of the step that the query opens."""
        return urlsplit(self.get("/search/", {"q": query}).url).path

    def read(self, path, **parameters):
        response = self.get(path, parameters, follow=True)
        assert response.status_code == 200
        return (response.getvalue() if response.streaming else response.content).decode()

    def save(self, row, note="", folder="Brief"):
        return self.post(f"/documents/{row}/save/", {"folder": folder, "note": note})

    def watch(self, query):
        return self.post(self.search(query) + "alert/").url

    def bearer(self):
        return {"Authorization": f"Bearer {Token(user=self.user, name='test').issue()}"}


@pytest.fixture
def person(db):
    """Makes a visitor, or with a name a user who is signed in."""

    def made(name="", **fields):
        one = Person()
        if name:
            one.user = User.objects.create_user(name, f"{name}@example.org", "secret", **fields)
            one.force_login(one.user, "django.contrib.auth.backends.ModelBackend")
        return one

    return made


@pytest.fixture
def visitor(person):
    return person()


@pytest.fixture
def ana(person):
    return person("ana")


@pytest.fixture
def administrator(person):
    return person("root", is_staff=True, is_superuser=True)


@pytest.fixture
def cases(library):
    library.add(
        {
            "title": "Marsh v. Reed",
            "text": "A lease of land.",
            "citation": "12 U.S. 34",
            "date": "1990-05-17",
            "descriptors": ["tenancy", "land"],
        },
        {"title": "Alder v. Birch", "text": "A lease of a ship.", "date": "1985"},
        {"title": "Crown v. Dale", "text": "A theft."},
    )
    return library


@pytest.fixture
def firm(cases, ana):
    """The group through which Ana reads the private collection “memos”."""
    memo = {"id": "m1", "title": "Nightjar memo", "text": "The lease in the nightjar merger."}
    memos = cases.add(memo | {"descriptors": ["Nightjar deal"]}, collection="memos", public=False)
    group = Group.objects.create(name="Firm")
    with revisions.write():
        memos.readers.add(group)
    ana.user.groups.add(group)
    return group


@pytest.fixture
def email(settings, mailoutbox):
    settings.EMAIL_HOST = "mail.example.org"  # Django's tests keep mail in memory.
    settings.SITE_URL = "https://law.example.org"
    return mailoutbox
