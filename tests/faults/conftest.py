import os
import secrets
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from tests.conftest import need
from tests.faults.installations import Installation, write_documents, write_thesaurus


@pytest.fixture
def postgresql():
    """A connection to the server, and the name and address of an empty database on it."""
    server = os.environ.get("LEGALSEARCH_TEST_DATABASE_URL")
    need("PostgreSQL at LEGALSEARCH_TEST_DATABASE_URL", server)
    name = f"test_faults_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield admin, name, urlsplit(server)._replace(path=name).geturl()
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def embedded(tmp_path):
    return Installation(tmp_path / "embedded")


@pytest.fixture
def shared(tmp_path, postgresql):
    address = os.environ.get("LEGALSEARCH_TEST_OPENSEARCH_URL")
    need("OpenSearch at LEGALSEARCH_TEST_OPENSEARCH_URL", address)
    database = postgresql[2]
    yield Installation(
        tmp_path / "shared", DATABASE_URL=database, LEGALSEARCH_OPENSEARCH_URL=address
    )
    with psycopg.connect(database) as connection:
        for (library,) in connection.execute("SELECT library FROM index_librarystate"):
            httpx.delete(f"{address}/legalsearch-{library.hex}-*", trust_env=False)


@pytest.fixture(params=["embedded", "shared"])
def either(request):
    """SQLite with Tantivy, then PostgreSQL with OpenSearch."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def stock(tmp_path):
    """Gives an installation a thesaurus and 400 documents that say "old"."""

    def stocked(installation):
        installation.run("thesaurus", "import", write_thesaurus(tmp_path))
        installation.load(write_documents(tmp_path, "old", 400))
        return installation

    return stocked
