"""The manual's links lead somewhere, and its examples run."""

import re

import pytest

from rulesets.engine.files import read_character
from rulesets.engine.registry import all_rulesets
from tests.server import ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", API, re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_game_has_a_page_and_is_named_in_the_reference():
    for ruleset in all_rulesets():
        assert (ROOT / f"docs/games/{ruleset.id}.md").exists() and f"`{ruleset.id}`" in API


def test_the_character_file_reads():
    assert read_character(example("json").encode()).character.data.hp == (4 + 2) * 2


def test_the_script_runs_against_the_real_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server(tmp_path / "data") as server:
        names = {"SERVER": server.url, "TOKEN": server.run("token", "gm", "--create").strip()}
        exec(example("python"), names)
    assert names["events"][0]["rolls"][0]["dice"][0]["typed"]
