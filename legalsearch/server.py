"""The processes of `serve`: web workers, and beside them one that runs background jobs."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import Any

import django
from django.conf import settings
from django.db import OperationalError, connections
from django.utils.module_loading import import_string

from legalsearch.errors import UserError

_THREADS = 4
_SECONDS_BEFORE_RESTART = 2

logger = logging.getLogger(__name__)


def free_port(host: str, port: int) -> int:
    """Granian would share a port with a server that is already there, so look first."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise UserError(
            f"Cannot listen on port {port}: {error}. Choose another with --port."
        ) from None


def site_url(host: str, port: int) -> str:
    return settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def run(host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    from granian.constants import Interfaces, RuntimeModes
    from granian.log import LogLevels
    from granian.server import Server

    connections.close_all()
    threading.Thread(target=_supervise_jobs, args=(host, port, when_ready), daemon=True).start()
    Server(
        "legalsearch.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        runtime_mode=RuntimeModes.st,
        blocking_threads=_THREADS,
        backpressure=1024,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
    ).serve(target_loader=partial(_warm_application, site_url(host, port)))


def _warm_application(url: str, target: str) -> Any:
    _begin_child(url)
    from legalsearch.wsgi import application

    for warm_up in settings.WARM_UP:
        # The pages say so, if the index or the database cannot be had just now.
        with suppress(UserError, OperationalError):
            import_string(warm_up)()
    connections.close_all()
    gc.freeze()  # Or each full collection would walk the thesaurus and the lexicon again.
    return application


def _supervise_jobs(host: str, port: int, when_ready: Callable[[], None]) -> None:
    """A job may take all the memory and be killed for it. The next must still run."""
    while not _answers(host, port):
        time.sleep(0.05)
    if connections["default"].vendor == "sqlite":
        # Its shared memory is a file that goes with the last connection, and that a full disk
        # would not let the next one make.
        connections["default"].ensure_connection()
    when_ready()
    while True:
        # As a daemon it ends with the server. An interrupted job starts over by itself.
        context = multiprocessing.get_context("spawn")
        jobs = context.Process(target=_run_jobs, args=[site_url(host, port)], daemon=True)
        jobs.start()
        jobs.join()
        time.sleep(_SECONDS_BEFORE_RESTART)
        logger.error("The worker for background jobs ended (%s); restarting it.", jobs.exitcode)


def _run_jobs(url: str) -> None:
    _begin_child(url)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from legalsearch.jobs.worker import work

    work(threading.Event())


def _answers(host: str, port: int) -> bool:
    connection = HTTPConnection({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    try:
        connection.request("HEAD", settings.STATIC_URL + "legalsearch.css")
        connection.getresponse()
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
    return True


def _begin_child(url: str) -> None:
    settings.SITE_URL = url  # for the links in emails
    parent = multiprocessing.parent_process()

    def end_with_parent() -> None:
        """Otherwise a `serve` that is killed outright leaves its children holding the port."""
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
