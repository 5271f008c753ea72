import os
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from rulesets.d20_basic import ruleset as d20_basic
from rulesets.engine.conformance import PROMISES
from rulesets.engine.files import read_character
from tests.tutorial import EXAMPLE, ROOT, install

MANUAL = (ROOT / "docs/writing-a-ruleset.md").read_text(encoding="utf-8")


def blocks(language, text=MANUAL):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def test_the_tutorial_shows_the_very_code_of_the_example():
    source = (EXAMPLE / "tiny_rpg/__init__.py").read_text(encoding="utf-8")
    assert "\n\n".join(blocks("python")[:6]) == source
    assert blocks("toml") == [(EXAMPLE / "pyproject.toml").read_text(encoding="utf-8")]


def test_the_manual_names_every_check():
    assert [name for name in PROMISES if f"`{name}`" not in MANUAL] == []


def test_the_page_of_the_model_game_names_its_actions_and_shows_a_legal_file():
    page = (ROOT / "docs/games/d20-basic.md").read_text(encoding="utf-8")
    assert [one.name for one in d20_basic.actions if f"`{one.name}`" not in page] == []
    assert read_character(blocks("json", page)[0].encode()).character.data.max_hp == 12


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python with the example installed."""
    folder = tmp_path_factory.mktemp("tutorial")
    environment = os.environ | install(folder / "packages") | {"GMTOOLS_DATA_DIR": str(folder)}

    def run(*words):
        return subprocess.check_output([sys.executable, *words], env=environment, cwd=folder)

    return run


def test_installed_it_passes_the_suite(python):
    printed = python(ROOT / "manage.py", "check-ruleset", "tiny-rpg", "--games=2", "--moves=50")
    assert b"Tiny RPG passes" in printed


def test_installed_it_prints_a_character_and_a_blank(python, tmp_path):
    hero, filled, blank = (tmp_path / name for name in ("hero.json", "hero.pdf", "blank.pdf"))
    hero.write_bytes(python(ROOT / "manage.py", "new", "tiny-rpg"))
    hero.write_text(re.sub('"name": ".*"', '"name": "Quill"', hero.read_text()))
    python(ROOT / "manage.py", "sheet", hero, "-o", filled)
    python(ROOT / "manage.py", "sheet", "--blank", "tiny-rpg", "-o", blank)
    filled, blank = (PdfReader(file).pages[0].extract_text().casefold() for file in (filled, blank))
    assert "quill" in filled and "quill" not in blank
    assert "7 + wits" in filled and "7 + wits" in blank


def test_the_further_steps_and_the_tutorials_own_test_pass(python):
    *_, further, tests = blocks("python")
    steps = [
        tests,
        "from tiny_rpg import *",
        further,
        "test_a_total_equal_to_guard_takes_a_heart()",
        "assert_conforms(ruleset, games=1, moves=20)",
    ]
    python("-c", "\n".join(steps))
