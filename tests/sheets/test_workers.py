import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.utils import translation

from sheets import workers

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals and priorities")

# A server in small: a thread waits for a job that would take a minute.
SERVER = """
import django, os, signal, threading, time
django.setup()
from sheets import workers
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


def test_a_job_that_kills_its_worker_fails_alone():
    with pytest.raises(workers.WorkerError, match="stopped before it was done"):
        workers.run(os._exit, 1)
    assert workers.run(abs, -3) == 3


@posix
@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_a_busy_worker_ends_with_its_server(ending):
    server = subprocess.Popen(
        [sys.executable, "-c", SERVER],
        cwd=Path(workers.__file__).parents[1],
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
