"""The servers that today's is compared with. Both run on this interpreter."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.server import ROOT, Server

RELEASE = "0a45dea"


@contextmanager
def released_server(**environment: str) -> Iterator[Server]:
    """gmtools as it was released, taken from this repository's history."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(Path(folder, "source"), filter="data")
        program = [sys.executable, Path(folder, "source", "manage.py")]
        data = Path(folder, "data")
        with Server(data, program=program, GMTOOLS_SIGNUP="open", **environment) as server:
            yield server


@contextmanager
def bare_server() -> Iterator[Server]:
    """A Django view that does nothing, at `/`."""
    program = [sys.executable, Path(__file__).with_name("bare_django.py")]
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), program=program) as server,
    ):
        yield server
