"""Indexing on behalf of a web process, whose turns must not wait long for it."""

import logging
import threading
import time

from django.db import Error, connection

from legalsearch.errors import Unavailable
from legalsearch.index import revisions, upkeep

_SECONDS_BETWEEN_RETRIES = 3
# A load indexes what it stores, at its end. Stepping in sooner only slows it and the searchers.
_QUIET_SECONDS, _MOST_SECONDS_WAITED = 1, 60

logger = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._thread: threading.Thread | None = None
        self.failure: Unavailable | None = None
        self._retry_at = 0.0
        self._starting = threading.Lock()

    def catch_up(self, patience: float) -> None:
        """At once if that is quick, else in the thread. A failure leaves the last good state."""
        if time.monotonic() < self._retry_at:
            return
        try:
            if upkeep.catch_up_briefly(patience):
                self.failure = None
            else:
                self.start(after_writes=True)
        except Unavailable as error:
            self._failed(error)

    def start(self, after_writes: bool = False) -> None:
        with self._starting:
            if time.monotonic() >= self._retry_at and not (
                self._thread and self._thread.is_alive()
            ):
                self._thread = threading.Thread(target=self._work, args=[after_writes], daemon=True)
                self._thread.start()

    def wait(self, seconds: float) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _work(self, after_writes: bool) -> None:
        try:
            if after_writes and upkeep.published():
                _wait_for_quiet()
            upkeep.catch_up()
            self.failure = None
        except Unavailable as error:
            self._failed(error)
        except Error as error:
            logger.error("Indexing is waiting for the database: %s", error)
        finally:
            connection.close()

    def _failed(self, error: Unavailable) -> None:
        logger.error("%s", error)
        self.failure = Unavailable(str(error))  # Without the traceback, which holds the arrays.
        self._retry_at = time.monotonic() + _SECONDS_BETWEEN_RETRIES


def _wait_for_quiet() -> None:
    deadline, seen = time.monotonic() + _MOST_SECONDS_WAITED, None
    while time.monotonic() < deadline and seen != (seen := revisions.latest()):
        time.sleep(_QUIET_SECONDS)
