"""The real server in a process of its own, for browser tests, fault tests and benchmarks."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import httpx

from tests.ports import free_port
from tests.postgres import database_url

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "a long enough password"


class Server:
    def __init__(self, data_dir, arguments=(), program=None, **environment):
        """An installed `program`, such as `[".../bin/gmtools"]`, runs beside the data folder."""
        self.data_dir = Path(data_dir)
        self.program = program or [sys.executable, ROOT / "manage.py"]
        self.folder = self.data_dir.parent if program else None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = list(arguments)
        self.log = self.data_dir.with_name(f"{self.data_dir.name}-{self.port}.log")
        self.environment = {
            **os.environ,
            "GMTOOLS_DATA_DIR": str(data_dir),
            "DATABASE_URL": "",
            "GMTOOLS_RATE_LIMITS": "0",  # every client has the same address
            **environment,
        }
        if program:  # or it could import from the checkout
            for name in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE"):
                self.environment.pop(name, None)

    @classmethod
    def ready(cls, data_dir, database="sqlite", **environment):
        """A copy of a site that is migrated already. Its `token` is that of its account, "gm"."""
        _, model, token = _model_site(database)
        shutil.copytree(model.data_dir, data_dir, dirs_exist_ok=True)
        url = database_url(database, like=model.environment["DATABASE_URL"])
        server = cls(data_dir, DATABASE_URL=url, **environment)
        server.token = token
        return server

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = ["serve", "--no-browser", "--port", str(self.port), *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *command],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with self.http() as client:
                    client.get("/healthz")
                return
            except httpx.TransportError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(timeout=30)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_path(self):
        return re.findall(r"/accounts/setup/\S+", self.output)[-1]

    def run(self, *arguments):
        """Run a command on the server's data, and return what it prints."""
        command = [*self.program, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.environment, text=True)

    def http(self, token=None):
        """A client. With a token its paths are those of the API."""
        return httpx.Client(
            base_url=f"{self.url}/api/v1/" if token else self.url,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=60,
            trust_env=False,
            verify=False,  # plain HTTP; loading certificates would only cost time
        )

    def signed_up(self, name, path="/accounts/sign-up/"):
        """A client signed in to a new account. Sign-up must be open, or `path` the setup link."""
        client = self.http()
        client.get(path)
        form = {"username": name, "password": PASSWORD}
        reply = client.post(path, data=form, headers={"X-CSRFToken": client.cookies["csrftoken"]})
        assert reply.status_code == 302, reply.text
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client


@cache
def _model_site(database):
    folder = tempfile.TemporaryDirectory(prefix="gmtools-model-")  # it lasts while it is cached
    site = Server(Path(folder.name, "data"), DATABASE_URL=database_url(database))
    return folder, site, site.run("token", "gm", "--create").strip()
