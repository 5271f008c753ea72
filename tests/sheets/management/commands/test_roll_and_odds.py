import doctest
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import execute_from_command_line

from rulesets.engine.notation import DiceError, parse
from tests.dice_tools import rolled

ROOT = Path(__file__).parents[4]
MANUAL = ROOT / "docs" / "dice.md"


@pytest.fixture
def gmtools(capsys):
    def run(line):
        execute_from_command_line(["gmtools", *shlex.split(line)])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("4d6kh3 --dice 1,3,5,6", 14),
        ("2d6 + 3 --dice '2, 5'", 10),
        ("d20 - 6 --dice 10", 4),
        ("d20 -6 --dice=10", 4),
        ("-1+d4 --dice 3", 2),
        ("--dice 3 -d4", -3),
        ("--dice 3 -- -d4", -3),
        ("/r d20 adv --dice 17,4", 17),
        ("4dF+1 --dice 1,-1,0,1", 2),
        ("4dF --dice -1,0,1,+1", 1),
        ("d66 --dice 3,5", 35),
        ("3d1", 3),
    ],
)
def test_roll_adds_up_the_faces_given(gmtools, line, total):
    assert json.loads(gmtools(f"roll --json {line}"))["total"] == total


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll 2d6 --dice 7,1", "A d6 shows 1 to 6, not 7"),
        ("roll dF --dice 2", "A dF shows -1 to 1, not 2"),
        ("roll 2d6 --dice 1,2,3", "Too many faces"),
        ("roll 2d6! --dice 6,2", "Too few faces"),
        ("roll d6 --dice ''", "Too few faces"),
        ("roll d6 --dice six", "“six” is not a face"),
        ("roll 5d6>4", "cs>=4"),
        ("odds 2d6r1 --json", "ro1"),
        ("odds 1000d10000", "too long"),
    ],
)
def test_bad_input_gets_one_line_on_standard_error(gmtools, capsys, line, cause):
    with pytest.raises(SystemExit, match="1"):
        gmtools(line)
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err and printed.err.count("\n") == 1


def test_a_comment_is_printed_as_typed(gmtools):
    assert "[/bold] :smile:  (secret)" in gmtools("roll '/gmr d6 # [/bold] :smile:'")


def test_a_terminal_strikes_out_dropped_dice(gmtools):
    assert re.search(r"\x1b\[[0-9;]*9m4\x1b", gmtools("roll 2d20kh --dice 17,4 --force-color"))


def test_odds_gives_the_probability_as_json(gmtools):
    reply = json.loads(gmtools("odds d4 - 3 --at-least -1 --json"))
    assert (reply["probability"], reply["mean"], reply["margin"]) == (0.75, -0.5, 0)
    assert reply["distribution"] == {"-2": 0.25, "-1": 0.25, "0": 0.25, "1": 0.25}


def test_odds_never_calls_a_long_explosion_impossible(gmtools):
    printed = gmtools("odds d6! --at-least 500")
    assert "cut short" in printed and "At least 500: <0.01%" in printed


def test_odds_needs_no_database_and_no_unicode_terminal(tmp_path):
    settings = {"GMTOOLS_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, ROOT / "manage.py", "odds", "d4-2", "--at-least", "2"]
    printed = subprocess.check_output(command, env=os.environ | settings, encoding="utf-8")
    assert "25% (1 in 4)" in printed
    assert not list(tmp_path.rglob("*.sqlite*"))


def manual_rows(columns):
    lines = MANUAL.read_text("utf-8").splitlines()
    rows = [line.strip("|").split("|") for line in lines if line.startswith("| `")]
    return [row for row in rows if len(row) == columns]


def spellings(cell):
    return re.findall("`(.+?)`", cell)


@pytest.mark.parametrize("row", manual_rows(4), ids=lambda row: row[0].strip())
def test_the_manuals_examples_give_their_totals(row):
    typed, _, faces, total = row
    assert {rolled(text, map(int, faces.split())).total for text in spellings(typed)} == {
        int(total)
    }


@pytest.mark.parametrize("row", manual_rows(3), ids=lambda row: row[0].strip())
def test_the_manuals_refusals_give_their_hints(row):
    with pytest.raises(DiceError) as refusal:
        parse(*spellings(row[0]))
    assert all(hint in str(refusal.value) for hint in spellings(row[2]))


def test_the_manuals_commands_print_what_it_shows(gmtools, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    sessions = re.findall(r"\$ gmtools (.+?)\n(.+?)```", MANUAL.read_text("utf-8"), re.S)
    assert sessions
    for line, shown in sessions:
        assert [row.rstrip() for row in gmtools(line).splitlines()] == shown.splitlines()


def test_the_manuals_python_runs():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted and not failed
