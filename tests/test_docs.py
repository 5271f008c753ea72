"""The manual's links lead somewhere, and its examples run."""

import json
import re
import shlex
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from rulesets.engine.files import read_character
from rulesets.engine.registry import all_rulesets
from tests.server import ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def examples(language, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)


def run(name, *arguments):
    printed = StringIO()
    call_command(name, *arguments, stdout=printed)
    return printed.getvalue()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_game_has_a_page_and_is_named_in_the_reference():
    for ruleset in all_rulesets():
        assert (ROOT / f"docs/games/{ruleset.id}.md").exists() and f"`{ruleset.id}`" in API


def test_the_character_file_reads():
    (file,) = examples("json", "api.md")
    assert read_character(file.encode()).character.data.hp == (4 + 2) * 2


@pytest.mark.parametrize("game", [one.id for one in all_rulesets() if one.is_rpg])
def test_each_games_character_file_reads(game):
    (file,) = examples("json", f"games/{game}.md")
    assert read_character(file.encode()).character.name == json.loads(file)["name"]


@pytest.mark.parametrize("page", ["printing.md", "cards.md", "games/mini-quest.md"])
def test_the_commands_for_printing_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, game in {"brakka": "d20-basic", "mira": "d20-basic", "wren": "card-rpg"}.items():
        Path(f"{name}.json").write_text(run("new", game, "--seed", "1"), encoding="utf-8")
    Path("from-rpg-cards.json").write_text('[{"title": "Spark", "contents": ["text | Hot."]}]')
    Path("deck.json").write_text(examples("json", "cards.md")[0], encoding="utf-8")
    run("cards", "deck.json", "-o", "spells.xlsx")

    (commands,) = examples("sh", page)
    for line in commands.splitlines():
        _, *words = shlex.split(line, comments=True)
        printed = run(*words)
        assert Path(words[words.index("-o") + 1]).stat().st_size if "-o" in words else printed


def test_the_script_runs_against_the_real_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server.ready(tmp_path / "data") as server:
        names = {"SERVER": server.url, "TOKEN": server.token}
        exec(examples("python", "api.md")[0], names)
    assert names["events"][0]["rolls"][0]["dice"][0]["typed"]
