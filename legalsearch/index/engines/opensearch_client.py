"""Requests to OpenSearch, and its failures in words that a searcher can act on."""

import logging
import os
import re
import ssl
from functools import lru_cache
from typing import Any

import httpx
import orjson
from django.conf import settings
from django.utils.translation import gettext as _

from legalsearch.errors import Unavailable, UserError

Json = dict[str, Any]

_TIMEOUT = httpx.Timeout(120, connect=3)
_GONE = ("index_not_found_exception", "search_context_missing_exception", "aliases_not_found")

logger = logging.getLogger(__name__)


class Gone(Unavailable):
    """The index, or the point in time that was being read, is no longer there."""

    def __init__(self) -> None:
        super().__init__(
            _("The search index is being rebuilt from the database. Please try again shortly.")
        )


def call(method: str, path: str, body: Json | bytes | None = None, **params: str) -> Any:
    content = orjson.dumps(body) if isinstance(body, dict) else body
    try:
        client = _client(settings.OPENSEARCH_URL, os.getpid())
        response = client.request(method, path, content=content, params=params)
    except (httpx.RequestError, httpx.InvalidURL) as error:
        logger.error("OpenSearch cannot be reached: %r", error)
        message = _("The search service (OpenSearch) is not answering. Please try again shortly.")
        raise Unavailable(message) from error
    if not response.is_success:
        raise failure(response.status_code, response.text)
    return orjson.loads(response.content)


def failure(status: int, answer: str) -> UserError:
    """OpenSearch's answer may quote the query, so it is neither shown nor logged."""
    if any(kind in answer for kind in _GONE):
        return Gone()
    if "too_many_clauses" in answer or "too_many_nested_clauses" in answer:
        return UserError(
            _(
                "This query has more words than OpenSearch allows "
                "(indices.query.bool.max_clause_count). Shorten it, or search one field."
            )
        )
    kind = re.search(r'"type":\s?"(\w+)"', answer)
    cause = f"HTTP {status}, {kind[1]}" if kind else f"HTTP {status}"
    logger.error("OpenSearch refused a request: %s", cause)
    message = _("The search service (OpenSearch) could not answer (%(cause)s). Please try again.")
    return Unavailable(message % {"cause": cause})


@lru_cache(maxsize=1)
def _client(url: str, process: int) -> httpx.Client:
    """One for each process, because a forked child must not share its parent's sockets."""
    if not url.startswith(("http://", "https://")):
        raise UserError("Set LEGALSEARCH_OPENSEARCH_URL to an address such as http://host:9200.")
    return httpx.Client(
        base_url=url,
        headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
        timeout=_TIMEOUT,
        # Research text goes straight to OpenSearch, whatever proxy the environment names.
        trust_env=False,
        verify=ssl.create_default_context(),
    )
