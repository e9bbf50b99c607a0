"""`pytest -p tests.on_opensearch` makes OpenSearch the engine of every test that chooses none."""

import os
import secrets

import pytest


@pytest.fixture(autouse=True)
def opensearch_by_default(settings, monkeypatch):
    from legalsearch.index.engines import opensearch, opensearch_client

    settings.ENGINE = "opensearch"
    settings.OPENSEARCH_URL = address = os.environ["LEGALSEARCH_TEST_OPENSEARCH_URL"]
    prefix = f"legalsearch-test-{secrets.token_hex(4)}"
    monkeypatch.setattr(opensearch, "PREFIX", prefix)
    yield
    settings.OPENSEARCH_URL = address
    opensearch_client.call("DELETE", f"/{prefix}-*")
