"""The set-up in docs/hosting.md, from its own files: nginx with TLS, two workers, PostgreSQL."""

import re
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from websockets.sync.client import connect

from tests.hosting.ledger import next_entries
from tests.ports import free_port
from tests.postgres import installed, shared_postgres
from tests.server import PASSWORD, ROOT, Server

HOST = "games.example.org"  # only ever a header: every connection here is to loopback
SITE = f"https://{HOST}"


def documented(path):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    return re.search(rf"^# {re.escape(path)}\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)[1]


def replaced(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def documented_server(data):
    postgres = shared_postgres()
    name = postgres.new_database().rpartition("/")[2]
    places = {
        "/var/lib/gmtools": data,
        "/gmtools?": f"/{name}?port={postgres.port}&",
        "/var/run/postgresql": postgres.folder,
    }
    variables = replaced(documented("/etc/gmtools.env"), places)
    unit = documented("/etc/systemd/system/gmtools.service")
    arguments = re.search(r"^ExecStart=\S+/gmtools serve (.*)", unit, re.MULTILINE)[1]
    return Server(
        data,
        replaced(arguments, {"--port 8000": ""}).split(),
        GMTOOLS_RATE_LIMITS="",  # the default
        **dict(line.split("=", 1) for line in variables.splitlines()),
    )


@contextmanager
def documented_nginx(folder, server):
    program, plain, secure = installed("nginx", "/usr/sbin"), free_port(), free_port()
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=gmtools -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{certify} {names}".split(), cwd=folder, check=True, capture_output=True)
    places = {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "listen [::]": "# listen [::]",
        f"/etc/letsencrypt/live/{HOST}": folder,
        "http://127.0.0.1:8000": server.url,
    }
    site = replaced(documented("/etc/nginx/conf.d/gmtools.conf"), places)
    spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    own = "".join(f"{name}_temp_path {folder / name};" for name in spools)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {own}\n{site} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", folder / "nginx.conf"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():  # written once it listens
                assert nginx.poll() is None
                time.sleep(0.05)
            trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
            yield SimpleNamespace(server=server, plain=plain, secure=secure, trust=trust)
        finally:
            nginx.terminate()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    with documented_server(folder / "data") as server, documented_nginx(folder, server) as site:
        yield site
    assert "Traceback" not in server.output


def browser(site, address="127.0.0.1"):
    def with_csrf_token(request):
        request.headers["X-CSRFToken"] = client.cookies.get("csrftoken", "")

    client = httpx.Client(
        base_url=f"https://127.0.0.1:{site.secure}",
        headers={"Host": HOST, "Origin": SITE},
        transport=httpx.HTTPTransport(verify=site.trust, local_address=address),
        event_hooks={"request": [with_csrf_token]},
        timeout=60,
        trust_env=False,
    )
    return client


def test_a_gm_and_a_guest_play_through_tls(site):
    gm, guest, setup = browser(site), browser(site), site.server.setup_path
    assert f"{SITE}{setup}" in site.server.output
    assert gm.get(setup).headers["Strict-Transport-Security"] == "max-age=31536000"
    assert gm.post(setup, data={"username": "gm", "password": PASSWORD}).status_code == 302
    table = gm.post("/tables/new/", data={"name": "TLS", "ruleset": "d20-basic"})
    table = re.match(r"/tables/\w+/", table.headers["Location"])[0]
    stylesheet = re.search(r'href="(/static/[^"]+\.css)"', gm.get(table).text)[1]
    assert gm.get(stylesheet).headers["Content-Type"].startswith("text/css")

    invitation = re.search(rf"{SITE}(/join/\w+/)", gm.get(f"{table}invite/").text)[1]
    guest.get(invitation)
    assert guest.post(invitation, data={"name": "Ana"}).status_code == 302
    cookies = [*gm.cookies.jar, *guest.cookies.jar]
    assert len(cookies) >= 4 and all(cookie.secure for cookie in cookies)

    with connect(
        f"wss://{HOST}{table}live/table",
        sock=socket.create_connection(("127.0.0.1", site.secure)),
        ssl=site.trust,
        server_hostname="127.0.0.1",
        origin=SITE,
        additional_headers={"Cookie": "; ".join(map("=".join, guest.cookies.items()))},
        proxy=None,
        open_timeout=60,
    ) as live:
        live.send('{"number": 1, "look": {}}')
        live.recv(60)
        roll = {"url": f"{table}actions/roll/", "data": {"params": '{"expression": "d1+4320"}'}}
        assert gm.post(**roll, headers={"Origin": f"http://{HOST}"}).status_code == 403
        assert gm.post(**roll).is_success
        assert "4321" in next_entries(live)[0]


def test_plain_http_is_sent_to_https_with_or_without_the_proxy(site):
    for port in (site.plain, site.server.port):
        reply = site.server.http().get(f"http://127.0.0.1:{port}/print/", headers={"Host": HOST})
        assert (reply.status_code, reply.headers["Location"]) == (301, f"{SITE}/print/")
    assert site.server.http().get("/healthz").text == "ok"


def test_a_limit_falls_on_the_visitor_and_not_on_the_proxy(site):
    guesser = browser(site, "127.0.0.2")
    replies = (
        guesser.get("/join/abcdefghjk/", headers={"X-Forwarded-For": f"127.0.1.{number % 250}"})
        for number in range(1000)
    )
    assert any(reply.status_code == 429 for reply in replies)
    neighbour = browser(site, "127.0.0.3")
    assert {neighbour.get("/join/abcdefghjk/").status_code for _ in range(10)} == {404}


def test_the_proxy_leaves_large_bodies_for_gmtools_to_judge(site):
    body = bytes(17_000_000)
    assert browser(site).post("/api/v1/tables/import", content=body).status_code == 401
    for _ in range(5):  # a refusal sent too early is lost only now and then
        refused = browser(site).post("/api/v1/tables", content=body)
        assert refused.status_code == 413 and "16 MB" in refused.json()["detail"]


def test_djangos_deployment_check_is_clean(site):
    assert "no issues" in site.server.run("check", "--deploy", "--fail-level", "WARNING")


def test_the_manual_lists_every_setting():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "gmtools").rglob("*.py"))
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)
    assert set(listed) == set(re.findall(r"GMTOOLS_[A-Z_]+|DATABASE_URL", source))
