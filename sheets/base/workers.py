"""Worker processes for slow jobs (PDFs, forecasts), so that they never hold up play.

`run(function, *args)` blocks the calling thread until a worker has the answer, and raises what
the function raised. It runs in the caller's language and must not use the database. Its
arguments and result must pickle. The workers start with the first job.

A job has its worker to itself, so whatever becomes of it touches no other. The function is the
job's kind, and a job never has to wait for one of another kind: odds do not wait for a workbook.
Within a kind, a job that turns out long stops counting against `WORKERS`, and the next one begins.
"""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar, cast

from django.utils import translation
from django.utils.translation import gettext as _

from rulesets.engine import Refusal
from sheets.base.connections import give_back
from sheets.base.worker_process import Died, Worker
from sheets.base.worker_replies import Reply

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

logger = logging.getLogger(__name__)

# Short jobs of one kind at once. One core is left for the game itself.
WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
MAX_RUNNING = WORKERS + 3  # past this, only the first job of each kind begins
MAX_IDLE = WORKERS + 1
MAX_JOBS = 40  # running or waiting
MAX_JOBS_OF_A_KIND = 30
LONG_SECONDS = 1.5
MAX_SECONDS = 240


class WorkerError(Refusal):
    """The job's worker died, or was ended for taking too much time or memory."""


class Busy(Exception):
    """Too many jobs are waiting, with a sentence for the user."""


@dataclass(eq=False)
class _Job:
    kind: str
    running: bool = False
    long: bool = False
    cancelled: bool = False
    worker: Worker | None = None


_changed = threading.Condition()  # guards the two lists and the jobs in them
_jobs: list[_Job] = []  # the oldest first
_idle: list[Worker] = []  # the last used last, since it has the most imported


def run(
    function: Callable[Parameters, Result], /, *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    give_back()  # or a queue of print jobs would leave play without a database connection
    call = partial(_in_language, translation.get_language(), partial(function, *args, **kwargs))
    with _turn(f"{function.__module__}.{function.__qualname__}") as job:
        try:
            reply = _carry_out(job, call)
        except Died as death:
            if not job.cancelled:
                logger.error("The job %s failed: %s.", job.kind, death)
            raise WorkerError(
                _("The job stopped before it was done. Try again, or try a smaller one.")
            ) from None
    return cast(Result, reply.unwrap())


def shutdown() -> None:
    """Ends the workers at once, busy or not, and the waiting jobs. A later job starts anew."""
    with _changed:
        for job in _jobs:
            job.cancelled = True
            if job.worker:
                job.worker.kill()
        while _idle:
            _idle.pop().close()
        _changed.notify_all()


def _in_language(language: str | None, call: Callable[[], Result]) -> Result:
    with translation.override(language):
        return call()


@contextmanager
def _turn(kind: str) -> Iterator[_Job]:
    job = _Job(kind)
    with _changed:
        if len(_jobs) >= MAX_JOBS or sum(one.kind == kind for one in _jobs) >= MAX_JOBS_OF_A_KIND:
            raise Busy(
                _("The server is busy with other print jobs and forecasts. Try again in a moment.")
            )
        _jobs.append(job)
    try:
        with _changed:
            _changed.wait_for(lambda: job.cancelled or _may_begin(job))
            job.running = True
            _changed.notify_all()
        yield job
    finally:
        with _changed:
            _jobs.remove(job)
            _changed.notify_all()
        if job.worker:  # it was not given back, so it cannot be trusted with another job
            job.worker.close()


def _may_begin(job: _Job) -> bool:
    ahead = [one for one in _jobs[: _jobs.index(job)] if one.kind == job.kind]
    return not ahead or (
        all(one.running for one in ahead)
        and sum(not one.long for one in ahead) < WORKERS
        and sum(one.running for one in _jobs) < MAX_RUNNING
    )


def _carry_out(job: _Job, call: Callable[[], object]) -> Reply:
    worker = _begin(job, call)
    if (reply := worker.reply_within(LONG_SECONDS)) is None:
        _make_way_for_short_jobs(job)
        reply = worker.reply_within(MAX_SECONDS - LONG_SECONDS)
    if reply is None:
        logger.error("The job %s was ended after %s seconds.", job.kind, MAX_SECONDS)
        raise WorkerError(_("The job took too long, and was stopped. Try a smaller one."))
    if isinstance(reply.error, MemoryError):
        logger.error("The job %s ran out of memory.\n%s", job.kind, reply.trace)
        raise WorkerError(_("The job needs more memory than it may have. Try a smaller one."))
    with _changed:
        if len(_idle) < MAX_IDLE and not job.cancelled:
            _idle.append(worker)
            job.worker = None
    return reply


def _begin(job: _Job, call: Callable[[], object]) -> Worker:
    while True:
        with _changed:
            if job.cancelled:
                raise Died("the server is stopping")
            was_idle = bool(_idle)
            worker = job.worker = _idle.pop() if was_idle else Worker()
        try:
            worker.begin(call)
        except Died as death:
            if not was_idle or job.cancelled:
                raise
            logger.warning("The job %s takes another worker: while idle, %s.", job.kind, death)
            worker.close()
        else:
            return worker


def _make_way_for_short_jobs(job: _Job) -> None:
    with _changed:
        job.long = True
        if not _idle and not job.cancelled:
            _idle.append(Worker())  # now, since starting one takes longer than a short job
        _changed.notify_all()
