"""The Portuguese catalogue is complete, compiled, and teaches only what works."""

import gettext
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.core.management import call_command
from django.template import Context, Template
from django.utils import translation

from dialogue.wording import documents
from legalsearch.query.examples import sections_with
from tests.conftest import need

ROOT = Path(__file__).parent.parent
CATALOGUE = Path("legalsearch/locale/pt/LC_MESSAGES/django.po")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdrf%]|\{\w*\}|</?\w+>")


def messages(path):
    with path.open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def compiled(path):
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)._catalog


@pytest.fixture(scope="module")
def catalogue():
    return messages(ROOT / CATALOGUE)


@pytest.fixture
def portuguese():
    with translation.override("pt"):
        yield


def test_every_marked_string_is_in_the_catalogue(catalogue, tmp_path, monkeypatch, settings):
    need("gettext", shutil.which("xgettext"))
    # makemessages writes beside the templates that it reads, so it gets a copy.
    copy, unread = tmp_path / "copy", shutil.ignore_patterns("__pycache__", "locale")
    for folder in ("dialogue", "legalsearch", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=unread)
    settings.LOCALE_PATHS = [copy / CATALOGUE.parents[2]]
    monkeypatch.chdir(copy)
    call_command("makemessages", locale=["pt"], verbosity=0)
    marked = messages(copy / CATALOGUE)
    missing = [text for context, text in marked if (context, text) not in catalogue]
    assert marked
    assert not missing, "refresh the catalogue: see docs/architecture.md"


def test_no_translation_is_empty_or_fuzzy(catalogue):
    assert not [one.id for one in catalogue.values() if one.fuzzy or not all(forms(one.string))]


def test_translations_keep_their_placeholders_and_markup(catalogue):
    def placeholders(text):
        return [sorted(PLACEHOLDER.findall(form)) for form in forms(text)]

    assert not [
        one.id for one in catalogue.values() if placeholders(one.id) != placeholders(one.string)
    ]


def test_the_compiled_catalogue_is_current(tmp_path):
    need("gettext", shutil.which("msgfmt"))
    fresh = tmp_path / "django.mo"
    subprocess.run(["msgfmt", "--check-format", "-o", fresh, ROOT / CATALOGUE], check=True)
    assert compiled(ROOT / CATALOGUE.with_suffix(".mo")) == compiled(fresh)


def test_thousands_are_spaced_only_where_asked(portuguese):
    assert documents(12345) == "12\xa0345 documentos"
    page = Template('{{ n|floatformat:"g" }} ?row={{ n }}').render(Context({"n": 12345}))
    assert page == "12\xa0345 ?row=12345"


def test_every_example_of_the_portuguese_help_page_runs(library, portuguese):
    library.add({"text": "O senhorio reteve a caução.", "language": "pt"})
    queries = [example.query for section in sections_with(None) for example in section.examples]
    assert [query for query in queries if library.find(query)] == ["senhorio caução"]
