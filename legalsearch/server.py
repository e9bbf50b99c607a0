"""The processes of `serve`: web workers, and beside them one that runs background jobs."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

import django
from django.conf import settings
from django.db import connections
from django.utils.module_loading import import_string

from legalsearch.errors import UserError

_THREADS = 4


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


def run(host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
    from granian.constants import Interfaces
    from granian.log import LogLevels
    from granian.server import Server

    connections.close_all()  # A connection must not cross a fork.
    jobs = multiprocessing.Process(target=_run_jobs, args=(host, port, when_ready))
    jobs.start()
    try:
        Server(
            "legalsearch.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            blocking_threads=_THREADS,
            backpressure=1024,
            websockets=False,
            log_level=LogLevels.error,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
        ).serve(target_loader=_warm_application)
    finally:
        jobs.kill()  # An interrupted job starts over by itself.


def _warm_application(target: str) -> Any:
    _end_with_parent()
    from legalsearch.wsgi import application

    for warm_up in settings.WARM_UP:
        with suppress(UserError):  # The pages say so, if the index cannot be had just now.
            import_string(warm_up)()
    connections.close_all()
    gc.freeze()  # Or each full collection would walk the thesaurus and the lexicon again.
    return application


def _run_jobs(host: str, port: int, when_ready: Callable[[], None]) -> None:
    _end_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    django.setup()
    from legalsearch.jobs.worker import work

    while not _answers(host, port):
        time.sleep(0.05)
    when_ready()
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


def _end_with_parent() -> None:
    """Otherwise a `serve` that is killed outright leaves its children holding the port."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
