"""The product works when installed as people install it, far from this checkout."""

import re
import subprocess
import sys
import venv

import pytest
from pypdf import PdfReader

from tests.server import ROOT, Server

pytestmark = pytest.mark.install


def pip(python, *arguments):
    quietly = ["--quiet", "--disable-pip-version-check"]
    subprocess.run([python, "-m", "pip", *arguments, *quietly], check=True)


def built_wheel(folder):
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("gmtools_rpg-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_it_serves_a_styled_page_plays_and_prints(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("clean", with_pip=True)
    pinned = ["--constraint", ROOT / "constraints.txt"]
    pip("clean/bin/python", "install", "--no-compile", *pinned, source(tmp_path))

    with Server(tmp_path / "data", program=[tmp_path / "clean/bin/gmtools"]) as server:
        gm = server.signed_up("gm", server.setup_path)
        demo = gm.post("/tables/new/", data={"ruleset": "d20-basic", "demo": "1"})
        page = gm.get(demo.headers["Location"]).text
        assets = {path: gm.get(path) for path in re.findall(r'"(/static/[^"]+)"', page)}
        assert [path for path, reply in assets.items() if reply.status_code != 200] == []
        assert "--accent" in assets["/static/sheets/css/base.css"].text
        assert "/static/d20-basic/style.css" in assets
        assert gm.get("/static/fonts/Caladea-Bold.ttf").status_code == 200

        api = server.http(server.run("token", "gm").strip())
        (table,) = api.get("tables").json()
        roll = {"params": {"expression": "2d6+1"}, "dice": [3, 4]}
        events = api.post(f"tables/{table['id']}/actions/roll", json=roll).json()["events"]
        assert events[0]["rolls"][0]["total"] == 8

        server.run("cards", "-o", "deck.pdf")
        assert len(PdfReader("deck.pdf").pages) == 36 / 9
        assert gm.get("/print/cards/cards.pdf").content.startswith(b"%PDF")
