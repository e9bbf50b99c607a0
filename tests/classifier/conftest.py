import io
import json

import pytest
from django.contrib.auth.models import Permission, User
from django.core.management import call_command

from legalsearch.classifier import training
from tests.classifier import examples


@pytest.fixture
def indexed(library):
    library.thesaurus(examples.thesaurus())
    library.add(*examples.labelled(), collection="indexed")
    return library


@pytest.fixture
def trained(indexed):
    training.train(indexed.view)
    return indexed


@pytest.fixture
def command(db):
    def run(*words):
        output = io.StringIO()
        call_command("classifier", *map(str, words), stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run


@pytest.fixture
def suggest(command, tmp_path):
    def run(*records):
        path = tmp_path / "asked.jsonl"
        records = [{"text": one} if isinstance(one, str) else one for one in records]
        path.write_text(
            "\n".join(json.dumps({"id": f"q{n}", **one}) for n, one in enumerate(records))
        )
        return [json.loads(line) for line in command("suggest", path, "--json").splitlines()]

    return run


@pytest.fixture
def librarian(client, db):
    """Signed in, with the classifier's permissions and no private collection."""
    user = User.objects.create_user("librarian", password="secret", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="classifier"))
    client.force_login(user)
    return client
