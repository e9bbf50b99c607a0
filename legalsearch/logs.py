"""Keeps research text out of the logs."""

import logging
import traceback
from typing import Any


class DiscreetFormatter(logging.Formatter):
    """Says what was raised and where, but not its message, which may quote a query or a draft."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left its own account here.
        return super().format(record)

    def formatException(self, raised: Any) -> str:
        chain: list[BaseException] = []
        error = raised[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nThat led to:\n".join(map(_account, reversed(chain)))


def _account(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    # The system's own errors name a file or a host, which an operator needs.
    message = f": {error}" if isinstance(error, OSError | ImportError) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}{message}"
