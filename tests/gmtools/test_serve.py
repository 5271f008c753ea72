import signal
import socket
import subprocess
import sys

import pytest

from tests.server import ROOT, Server


def fails_with(server, *arguments):
    command = [sys.executable, ROOT / "manage.py", *arguments]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    assert done.returncode and not done.stdout and "Traceback" not in done.stderr
    return done.stderr


def test_each_start_prints_a_one_time_link_until_an_account_exists(tmp_path):
    with Server(tmp_path / "data") as server:
        first = server.setup_path
        assert server.http().get("/accounts/sign-up/").status_code == 403
        server.stop(signal.SIGINT)
        assert server.process.returncode == 0
        server.start()
        assert server.http().get(first).status_code == 404
        gm = server.signed_up("gm", server.setup_path)
        assert server.http().get(server.setup_path).status_code == 404
        server.stop()
        server.start()
        assert server.output.count("/accounts/setup/") == 2
        assert "Sign out gm" in gm.get("/").text  # so the generated secret was kept
        assert "Traceback" not in server.output
        assert gm.get("/static/sheets/css/base.css").headers["Content-Encoding"] == "gzip"

        token = server.run("token", "GM")
        assert server.http(token.removesuffix("\n")).get("tables").json() == []
        assert "--create" in fails_with(server, "token", "nobody")


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["--workers", "2"], {}, "PostgreSQL"),
        (["--port", "70000"], {}, "--port"),
        ([], {"GMTOOLS_SIGNUP": "maybe"}, "GMTOOLS_SIGNUP"),
        ([], {"DATABASE_URL": "nonsense://x"}, "DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, arguments, environment, message):
    assert message in fails_with(Server(tmp_path / "data", **environment), "serve", *arguments)


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        assert f"port {port}" in fails_with(Server(tmp_path / "data"), "serve", "--port", port)


def test_a_command_that_needs_no_database_leaves_the_data_folder_alone(tmp_path):
    assert '"total": 7' in Server(tmp_path / "data").run("roll", "2d6", "--dice", "3,4", "--json")
    assert not (tmp_path / "data").exists()
