"""PostgreSQL and OpenSearch going away, and coming back."""

import os
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.faults.installations import ROOT, eventually, write_documents

pytestmark = pytest.mark.slow


def is_free(port):
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def own_opensearch():
    """Runs `.ci/opensearch` for a node that no other test uses."""
    # Below the ports that the system gives to clients, which could take it while the node is down.
    port = next(filter(is_free, range(19200, 19300)))
    environment = {**os.environ, "OPENSEARCH_PORT": str(port)}

    def control(order):
        command = [ROOT / ".ci" / "opensearch", order]
        return subprocess.check_output(command, env=environment, text=True).strip()

    yield control
    control("stop")


def test_opensearch_down_and_back(shared, own_opensearch, stock, tmp_path):
    shared.settings["LEGALSEARCH_OPENSEARCH_URL"] = own_opensearch("start")
    with stock(shared).serving() as site:
        own_opensearch("crash")
        for answer in (site.search("old"), site.get("/search/?q=old"), site.get("/health/")):
            assert answer.status_code == 503 and "OpenSearch" in answer.text
        path = write_documents(tmp_path, "meanwhile", 500)
        status, said = shared.attempt("load", path, "--collection", "law")
        assert status == 1 and "OpenSearch" in said
        own_opensearch("start")
        site.settle()
        assert (site.total("old"), site.total("meanwhile /s judgment")) == (400, 500)

        own_opensearch("stop")
        own_opensearch("start")  # with nothing on its disk
        site.settle()
        assert site.total("judgment") == 900


def test_postgresql_down_and_back(shared, postgresql, stock):
    admin, name, _ = postgresql

    def disconnect():
        ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(ending, [name])

    with stock(shared).serving() as site:
        assert site.total("old") == 400
        disconnect()
        assert [site.total("old") for _ in range(8)] == [400] * 8

        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            disconnect()
            for answer in (site.search("old"), site.get("/"), site.get("/health/")):
                assert answer.status_code == 503 and "database is not answering" in answer.text
            status, said = shared.attempt("search", "old")
            assert status == 1 and "database is not answering" in said
        finally:
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        eventually(site.answers)
        assert site.total("old") == 400
