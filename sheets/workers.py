"""Worker processes for slow jobs (PDFs, forecasts), so that they never hold up play.

`run(function, *args)` blocks the calling thread until a worker has the answer, and raises what
the function raised. It runs in the caller's language and must not use the database. Its
arguments and result must pickle. The workers start with the first job.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakSet

import django
from django.utils import translation
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.live.connections import give_back

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# One core is left for the game itself.
WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
# About a tenth of a contested core. At the lowest priority a busy laptop would starve a job.
NICENESS = 10
MAX_JOBS = 40  # running or waiting

_places = threading.BoundedSemaphore(MAX_JOBS)
_lock = threading.Lock()
_pool: ProcessPoolExecutor | None = None
_stopped: WeakSet[ProcessPoolExecutor] = WeakSet()


class WorkerError(Refusal):
    """The job's worker died."""


class Busy(Exception):
    """Too many jobs are waiting, with a sentence for the user."""


def run(
    function: Callable[Parameters, Result], /, *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    if not _places.acquire(blocking=False):
        raise Busy(
            _("The server is busy with other print jobs and forecasts. Try again in a moment.")
        )
    try:
        give_back()  # or a queue of print jobs would leave play without a database connection
        job = partial(function, *args, **kwargs)
        return _run(partial(_in_language, translation.get_language(), job))
    finally:
        _places.release()


def _in_language(language: str | None, job: Callable[[], Result]) -> Result:
    with translation.override(language):
        return job()


def _run(job: Callable[[], Result]) -> Result:
    # A worker that died while idle, or under another job, is no fault of this one: try twice.
    for _attempt in range(2):
        pool = _running_pool()
        try:
            return pool.submit(job).result()
        except BrokenProcessPool:
            if not _discard(pool):
                break
    raise WorkerError(_("The job stopped before it was done. Try again, or try a smaller one."))


def shutdown() -> None:
    """Ends the workers at once, busy or not. A later job starts new ones."""
    global _pool
    with _lock:
        pool, _pool = _pool, None
        if pool is None:
            return
        _stopped.add(pool)
    for process in list((pool._processes or {}).values()):
        process.terminate()
    pool.shutdown()


def _running_pool() -> ProcessPoolExecutor:
    global _pool
    with _lock:
        if _pool is None:
            context = multiprocessing.get_context("spawn")
            _pool = ProcessPoolExecutor(WORKERS, context, initializer=_start_worker)
        return _pool


def _discard(pool: ProcessPoolExecutor) -> bool:
    """Forgets a broken pool. False if it was stopped on purpose, so its jobs are not retried."""
    global _pool
    with _lock:
        if _pool is pool:
            _pool = None
        return pool not in _stopped


def _start_worker() -> None:
    # Ctrl-C reaches the whole process group; the server decides when its workers end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()  # for translations and models; it opens no database


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


# `atexit` is too late: by then the interpreter has waited for the running jobs. These hooks run
# in reverse, so this one comes before the executor's own.
threading._register_atexit(shutdown)  # type: ignore[attr-defined]
