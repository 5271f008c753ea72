"""A cap on time and memory for one input of a fuzz test, so that a runaway fails it at once."""

import resource
import signal
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

WAITING_FACTOR = 20  # a busy machine may be slow, but waiting for ever is a hang too


@contextmanager
def capped(cpu_seconds=5, megabytes=300):
    """A context manager or a decorator, for the main thread. Memory is capped on Linux only."""
    with ExitStack() as caps:
        caps.enter_context(_timer(signal.ITIMER_PROF, signal.SIGPROF, cpu_seconds))
        caps.enter_context(_timer(signal.ITIMER_REAL, signal.SIGALRM, cpu_seconds * WAITING_FACTOR))
        if sys.platform == "linux":
            caps.enter_context(_memory(megabytes * 2**20))
        yield


@contextmanager
def _timer(clock, number, seconds):
    # What `fail` raises is no Exception, so the code under test cannot swallow it.
    before = signal.signal(number, lambda *_: pytest.fail(f"It took more than {seconds} s."))
    signal.setitimer(clock, seconds)
    try:
        yield
    finally:
        signal.setitimer(clock, 0)
        signal.signal(number, before)


@contextmanager
def _memory(more):
    in_use = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    limit = in_use + more if soft == resource.RLIM_INFINITY else min(soft, in_use + more)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
