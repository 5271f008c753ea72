import json
import os
import subprocess
import sys
from dataclasses import replace
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rulesets.engine.registry import all_rulesets, get_ruleset

ROOT = Path(__file__).parents[4]
SAMPLE = ROOT / "fixtures/formats/character-v1-d20-basic.json"


def run(*words):
    output = StringIO()
    call_command(*words, stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("ruleset", [one.id for one in all_rulesets() if one.is_rpg])
def test_new_prints_a_file_that_show_accepts(ruleset, tmp_path):
    file = tmp_path / "hero.json"
    file.write_text(run("new", ruleset), encoding="utf-8")
    made, shown = json.loads(file.read_bytes()), json.loads(run("show", file, "--json"))
    assert shown.pop("derived") is not None
    assert (shown, made["ruleset"]) == (made, ruleset)
    assert run("show", file).startswith(made["name"])


def test_a_seed_gives_the_same_character_again():
    zero, again, other = (run("new", "d20-basic", "--seed", seed) for seed in "001")
    assert zero == again != other


@pytest.mark.parametrize(
    "ruleset", ["chess", *[one.id for one in all_rulesets() if not one.is_rpg]]
)
def test_new_needs_an_rpg(ruleset):
    with pytest.raises(CommandError, match=r"is not installed|has no characters"):
        run("new", ruleset)


def test_show_explains_the_numbers():
    shown = run("show", SAMPLE)
    assert "Level 2, hurt, 9 of 12, cursed" in shown
    assert "Defense 15 = 10 + level 2 + DEX 1 + armor 1 + shield 1" in shown


@pytest.mark.parametrize(("name", "words"), [("missing.json", "No such file"), ("", "directory")])
def test_show_names_a_file_that_it_cannot_open(tmp_path, name, words):
    with pytest.raises(CommandError, match=words):
        run("show", tmp_path / name)


def shell(tmp_path, *words, stdin):
    env = os.environ | {"GMTOOLS_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    env.pop("DATABASE_URL", None)
    command = [sys.executable, "manage.py", *words]
    return subprocess.run(command, cwd=ROOT, env=env, input=stdin, capture_output=True)


def test_show_reads_a_pipe_writes_utf8_and_makes_no_database(tmp_path):
    done = shell(tmp_path, "show", "-", "--json", stdin=SAMPLE.read_bytes())
    assert json.loads(done.stdout)["name"] == "Łucja Źrebię"
    assert not list(tmp_path.rglob("*.sqlite*"))


def test_a_bad_file_gets_one_line_on_standard_error(tmp_path):
    done = shell(tmp_path, "show", "-", stdin=SAMPLE.read_bytes().replace(b"16", b"61"))
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"data.scores.str" in done.stderr


def test_check_ruleset_says_that_a_game_passes():
    assert "d20 Basic passes" in run("check_ruleset", "d20-basic", "--games=1", "--moves=5")


def test_check_ruleset_fails_for_a_broken_game(monkeypatch):
    broken = replace(get_ruleset("d20-basic"), decks=lambda: 1 / 0)
    monkeypatch.setattr("rulesets.engine.registry.all_rulesets", lambda: [broken])
    output = StringIO()
    with pytest.raises(CommandError, match="breaks the contract"):
        call_command("check_ruleset", "d20-basic", games=1, moves=2, stdout=output)
    assert "ZeroDivisionError" in output.getvalue()
