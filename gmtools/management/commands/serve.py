import errno
import os
import socket
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from uvicorn.supervisors import Multiprocess

from gmtools import data_folder, database, environment
from gmtools.accounts.first_account import new_setup_path
from gmtools.backups import automatic
from gmtools.housekeeping import Housekeeper
from sheets.base.addresses import networks
from sheets.base.workers import shutdown as end_jobs

MAX_SOCKET_MESSAGE = 4096


class Command(BaseCommand):
    help = "Run the site, on this machine only unless --lan is given."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let phones in the room connect")
        parser.add_argument("--host", help="the address to listen on, for a proxy elsewhere")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs PostgreSQL")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(
        self, *, host: str | None, port: int, lan: bool, workers: int, no_browser: bool, **_: Any
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(
                "Several workers cannot share SQLite. Use one, or set DATABASE_URL to PostgreSQL."
            )
        if lan:
            os.environ["GMTOOLS_LAN"] = "1"  # for worker processes, which read the settings anew
            settings.ON_LAN, settings.ALLOWED_HOSTS = True, ["*"]
        backups = environment.one_of("GMTOOLS_BACKUPS", "1", "0") == "1"
        with ExitStack() as held:
            with database.explained():
                data_folder.prepare()
                held.enter_context(data_folder.alone("Use that one, or stop it first."))
            listener = _listen(host or ("0.0.0.0" if settings.ON_LAN else "127.0.0.1"), port)
            self._prepare(listener, no_browser)
            _serve(listener, workers, backups)

    def _prepare(self, listener: socket.socket, no_browser: bool) -> None:
        host, port = listener.getsockname()[:2]
        address = settings.PUBLIC_URL or f"http://{_as_typed(host)}:{port}"
        with database.explained():
            data_folder.note_server(f"{address}/ (process {os.getpid()})")
        database.prepare_database()
        str(settings.SECRET_KEY)  # made now, or each worker might make its own
        _allow_many_sockets()
        start_page = self._announce(address, port)
        connection.close()
        if not no_browser and _has_a_screen():
            Thread(target=webbrowser.open, args=[start_page], daemon=True).start()

    def _announce(self, address: str, port: int) -> str:
        """Say where the site is, and return the page to open."""
        lines = [f"gmtools is at {address}/", f"Data is kept in {settings.DATA_DIR}"]
        if settings.ON_LAN:
            room = [(f"http://{one.address}:{port}/", one.adapter) for one in networks()]
            if room:
                segno.make(room[0][0]).terminal(out=self.stdout._out, compact=True)
            choices = "\n  or else ".join(f"{url} ({adapter})" for url, adapter in room)
            lines.append(f"Phones in the room: {choices or 'no network was found'}")
        if setup := new_setup_path():
            if automatic.newest():
                lines.append(
                    "The database is empty, but there are backups. To bring the newest back, "
                    f"stop the server and run {database.restore_command()}."
                )
            lines.append(f"Make the first account with this one-time link:\n\n  {address}{setup}\n")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()
        return address + (setup or "/")


def _serve(listener: socket.socket, workers: int, backups: bool) -> None:
    config = uvicorn.Config(
        "gmtools.asgi:application",
        workers=workers,
        log_level="warning",
        ws="websockets-sansio",
        ws_max_size=MAX_SOCKET_MESSAGE,
        ws_per_message_deflate=False,  # compression would triple each viewer's memory
        forwarded_allow_ips=settings.PROXIES,
        timeout_worker_healthcheck=60,  # a busy machine is no reason to kill a worker
        timeout_keep_alive=60,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    housekeeper = Housekeeper(backups=backups, ready=lambda: workers > 1 or server.started)
    housekeeper.start()
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            server.run(sockets=[listener])
    with suppress(KeyboardInterrupt):
        end_jobs()  # a forced exit skips the application's own shutdown
        housekeeper.stop()
        if workers == 1:  # several are a service, which is restarted and not put away
            housekeeper.back_up_at_the_end()


def _as_typed(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        return "127.0.0.1" if host == "0.0.0.0" else "[::1]"
    return f"[{host}]" if ":" in host else host


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        number = error.errno or 0 if isinstance(error, OSError) else 0
        if number < 0 or number == errno.EADDRNOTAVAIL:
            raise CommandError(f"--host {host} is not an address of this machine.") from None
        reason = os.strerror(number) if number else "no such port"
        raise CommandError(f"Cannot listen on port {port}: {reason}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.set_inheritable(True)
    return listener


def _allow_many_sockets() -> None:
    """Each viewer is an open file, and a process is often given only 256 or 1,024 of those."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (65_536, 10_240, ceiling):  # macOS has a lower ceiling than it admits
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
                return


def _has_a_screen() -> bool:
    """Without one, Python would start a text browser in the server's own terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))
