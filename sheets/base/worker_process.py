"""One worker: a process that does one job at a time, and shares nothing with any other worker."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

import django

from rulesets.engine import registry
from sheets.base import worker_replies
from sheets.base.worker_replies import Reply

# About a tenth of a contested core. At the lowest priority a busy laptop would starve a job.
NICENESS = 10
MAX_MEMORY_BYTES = 2_000_000_000
_GLANCE_SECONDS = 0.5
_ASKS_FOR_GAME = b"?"  # no pickle begins so


class Died(Exception):
    """The worker's process has ended."""


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_work, args=[its_end], daemon=True)
        self._process.start()
        its_end.close()  # so that the pipe breaks when the process ends

    def begin(self, job: Callable[[], object]) -> None:
        """Returns once the worker has the job. If it raises, the job has not begun."""
        content = pickle.dumps(job)
        try:
            self._pipe.send_bytes(content)
            self._pipe.recv_bytes()
        except (EOFError, OSError):
            raise self._death() from None

    def reply_within(self, seconds: float) -> Reply | None:
        deadline = time.monotonic() + seconds
        try:
            while True:
                while not self._pipe.poll(min(_GLANCE_SECONDS, seconds)):
                    if time.monotonic() >= deadline:
                        return None
                    if not threading.main_thread().is_alive():  # Python is waiting for us, to exit
                        self.kill()
                content = self._pipe.recv_bytes()
                if not content.startswith(_ASKS_FOR_GAME):
                    break
                self._pipe.send(registry.find_text(content[1:].decode()))
        except (EOFError, OSError):
            raise self._death() from None
        return worker_replies.read(content)

    def kill(self) -> None:
        """Safe to call from any thread."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()

    def _death(self) -> Died:
        self._process.join(1)
        return Died(f"its worker ended with exit code {self._process.exitcode}")


def _work(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group; the server decides when its workers end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way_to_play()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(20_000)  # as in the server
    django.setup()  # for translations and models; it opens no database
    registry.find_texts_with(partial(_ask_for_game, pipe))
    with suppress(EOFError, OSError):  # the server has gone
        while True:
            _do_one_job(pipe)


def _ask_for_game(pipe: Connection, ruleset_id: str) -> str | None:
    """A job names a game by its id, and only the server can look that up."""
    pipe.send_bytes(_ASKS_FOR_GAME + ruleset_id.encode())
    text: str | None = pipe.recv()
    return text


def _do_one_job(pipe: Connection) -> None:
    content = pipe.recv_bytes()
    pipe.send_bytes(b"begun")
    try:
        reply = worker_replies.of_result(pickle.loads(content)())
    except Exception as error:
        reply = worker_replies.of_error(error)
    pipe.send_bytes(reply)


def _give_way_to_play() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(OSError):
            os.nice(NICENESS)
        with suppress(OSError, ValueError):  # a lower limit is set already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    if sys.platform == "linux":
        with suppress(OSError):  # short of memory, the kernel then ends a worker and not the server
            Path("/proc/self/oom_score_adj").write_text("1000")


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
