import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.utils import translation

from rulesets.engine import Malformed
from sheets.base import worker_process, workers
from sheets.play.services import odds

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and priorities")

# A server in small: a thread waits for a job that would take a minute.
SERVER = """
import django, os, signal, threading, time
django.setup()
from sheets.base import workers
signal.signal(signal.SIGINT, signal.default_int_handler)
workers.run(os.getpid)
def request():
    try:
        workers.run(time.sleep, 60)
    except workers.WorkerError:
        pass
threading.Thread(target=request).start()
try:
    time.sleep(0.2)
    print("busy", flush=True)
    time.sleep(60)
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(autouse=True, scope="module")
def stopped_afterwards():
    yield
    workers.shutdown()


def test_a_job_runs_in_another_process_and_returns_its_result():
    assert workers.run(os.getpid) != os.getpid()
    assert workers.run(int, "ff", base=16) == 255


def test_what_a_job_raises_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        workers.run(int, "many")


@posix
def test_workers_give_way_to_play():
    assert workers.run(os.nice, 0) == min(os.nice(0) + 10, 19)


@posix
def test_a_worker_that_died_is_replaced():
    dead = workers.run(os.getpid)
    os.kill(dead, signal.SIGKILL)
    assert workers.run(os.getpid) != dead


def held(folder, name):
    """A job that lasts until the test lets it go, and notes each time that it begins."""
    with (folder / name).open("a") as file:
        file.write("begun")
    while name != "short" and not (folder / "go").exists():
        time.sleep(0.02)
    return name


@contextmanager
def long_jobs(folder, count):
    with ThreadPoolExecutor(count) as threads:
        jobs = [threads.submit(workers.run, held, folder, f"long{n}") for n in range(count)]
        try:
            while not any(folder.iterdir()) and not jobs[0].done():
                time.sleep(0.02)
            yield jobs
        finally:
            (folder / "go").touch()
    assert [job.result() for job in jobs] == [f"long{n}" for n in range(count)]
    assert {path.read_text() for path in folder.glob("long*")} == {"begun"}


def test_odds_that_cost_too_much_are_refused_in_a_sentence():
    worker = workers.run(os.getpid)
    with pytest.raises(Malformed, match="would take too long to work out"):
        odds.chart("100d100")
    assert workers.run(os.getpid) == worker


def test_a_result_that_cannot_travel_is_an_error_in_the_caller():
    with pytest.raises(TypeError, match="pickle"):
        workers.run(memoryview, b"")


def test_a_job_that_kills_its_worker_fails_alone_and_is_logged(tmp_path, caplog):
    with long_jobs(tmp_path, 1), pytest.raises(workers.WorkerError, match="stopped before it was"):
        workers.run(os._exit, 7)
    assert "_exit failed: its worker ended with exit code 7" in caplog.text


def test_a_job_that_takes_too_long_is_ended_and_logged(monkeypatch, caplog):
    monkeypatch.setattr(workers, "LONG_SECONDS", 0.01)
    monkeypatch.setattr(workers, "MAX_SECONDS", 0.02)
    with pytest.raises(workers.WorkerError, match="took too long"):
        workers.run(time.sleep, 600)
    assert "time.sleep was ended" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_job_that_runs_out_of_memory_fails_alone_and_is_logged(tmp_path, caplog):
    with long_jobs(tmp_path, 1), pytest.raises(workers.WorkerError, match="more memory"):
        workers.run(bytes, worker_process.MAX_MEMORY_BYTES)
    assert "bytes ran out of memory" in caplog.text


def test_a_queue_of_long_jobs_holds_up_no_job_of_another_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MAX_RUNNING", 1)
    with long_jobs(tmp_path, 5) as jobs:
        assert workers.run(abs, -3) == 3
        assert len(list(tmp_path.iterdir())) == 1 and not any(job.done() for job in jobs)


def test_a_short_job_passes_a_long_one_of_its_own_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "WORKERS", 1)
    monkeypatch.setattr(workers, "LONG_SECONDS", 0.01)
    with long_jobs(tmp_path, 1) as [job]:
        assert workers.run(held, tmp_path, "short") == "short"
        assert not job.done()


def test_one_kind_of_job_cannot_fill_the_queue(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "MAX_JOBS_OF_A_KIND", 1)
    with long_jobs(tmp_path, 1):
        with pytest.raises(workers.Busy):
            workers.run(held, tmp_path, "short")
        assert workers.run(abs, -3) == 3


@posix
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_a_busy_worker_ends_with_its_server(ending):
    server = subprocess.Popen(
        [sys.executable, "-c", SERVER],
        cwd=Path(workers.__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    assert server.stdout.readline() == "busy\n"
    if ending == "ctrl-c":
        os.killpg(server.pid, signal.SIGINT)
    else:
        server.kill()
    # The workers share these pipes, which close only when the last of them has gone.
    _, errors = server.communicate(timeout=20)
    assert "Traceback" not in errors
    assert server.returncode == (0 if ending == "ctrl-c" else -signal.SIGKILL)


def test_a_job_translates_into_the_language_of_its_caller():
    with translation.override("de"):
        assert workers.run(translation.gettext, "Monday") == "Montag"
    assert workers.run(translation.gettext, "Monday") == "Monday"
