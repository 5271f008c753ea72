"""The manual's links lead somewhere, and its examples run."""

import json
import re
import shlex
import tomllib
from io import StringIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command, get_commands

from gmtools.cli import OUR_APPS
from rulesets.engine.files import read_character
from rulesets.engine.registry import all_rulesets
from sheets.site.api import api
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


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*\]\([^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link's file, and the heading that it names there."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings_that_exist(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, at) for file, at in links(page) if at and at not in anchors(file)] == []


def test_every_page_and_picture_is_linked_from_the_readme_or_the_reference():
    linked = {file for page in ("README.md", "docs/api.md") for file, _ in links(ROOT / page)}
    assert {*PAGES[1:], *(ROOT / "docs/images").iterdir()} - linked == set()


def test_the_reference_lists_every_command():
    ours = [name.replace("_", "-") for name, app in get_commands().items() if app in OUR_APPS]
    assert "serve" in ours and [name for name in ours if not re.search(f"`{name}[` ]", API)] == []


def test_the_reference_lists_every_family_of_routes():
    paths = [path.removeprefix("/api/v1/") for path in api.get_openapi_schema()["paths"]]
    families = {re.match(r"(T/)?[^/]+", re.sub(r"^tables/{\w+}", "T", path))[0] for path in paths}
    assert "T/undo" in families
    assert {one for one in families if not re.search(f"`{re.escape(one)}[`/]", API)} == set()


def test_the_table_of_packages_is_the_order_that_is_enforced():
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (layers,) = [one["layers"] for one in linter["contracts"] if one.get("exhaustive")]
    table = prose(ROOT / "docs/architecture.md").split("| package |")[1].split("\n\n")[0]
    rows = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == layers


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
    with ZipFile("monsters.zip", "w") as bundle:
        bundle.write("spells.xlsx")

    for line in "".join(examples("sh", page)).splitlines():
        _, *words = shlex.split(line, comments=True)
        printed = run(*words)
        assert Path(words[words.index("-o") + 1]).stat().st_size if "-o" in words else printed


def test_the_scripts_run_against_the_real_server(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Server.ready(tmp_path / "data") as server:
        names = {"SERVER": server.url, "TOKEN": server.token}
        exec(examples("python", "api.md")[0], names)
        exec(examples("python", "table-api.md")[0], names)
    assert names["events"][0]["rolls"][0]["dice"][0]["typed"]
    assert names["odds"]["runs"] == 200 and names["started"].status_code == 200
