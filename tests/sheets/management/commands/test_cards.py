import json

import pytest
from django.core.management import CommandError, call_command
from pypdf import PdfReader

from tests.cast import character_file

DECK = """title;text;group;count;gm_note
Smash;Break it;Berserker;2;Walls count
Bless;Make it holy;Cleric;;
Throw;Hurl it;Berserker;;
"""


@pytest.fixture
def deck(tmp_path):
    (path := tmp_path / "deck.csv").write_text(DECK)
    return path


def listed(capsys, *arguments):
    call_command("cards", *arguments, "--json")
    return [(card["title"], card["count"]) for card in json.loads(capsys.readouterr().out)]


def test_json_lists_the_cards_as_read(deck, capsys):
    assert listed(capsys, deck) == [("Smash", 2), ("Bless", 1), ("Throw", 1)]


def test_groups_and_cards_can_be_chosen_in_any_letter_case(deck, capsys):
    assert listed(capsys, deck, "--group", "berserker") == [("Smash", 2), ("Throw", 1)]
    chosen = listed(capsys, deck, "--card", "throw=4", "--card", "BLESS")
    assert chosen == [("Bless", 1), ("Throw", 4)]


@pytest.mark.parametrize(
    ("flags", "pages", "words"),
    [
        (["--paper", "letter", "--backs", "long-edge", "--offset", "-1", "0.5"], 2, "Hurl it"),
        (["--one-per-page", "--bleed", "3mm", "--blanks", "1"], 5, "Break it"),
        (["--booklet"], 1, "Walls count"),
        (["--calibration"], 2, "long edge"),
        (["--only-blanks", "10"], 2, "Sheet 1 of 2"),
    ],
)
def test_it_prints_a_pdf(deck, tmp_path, flags, pages, words):
    call_command("cards", deck, "-o", out := tmp_path / "out.pdf", *flags)
    pdf = PdfReader(out)
    assert len(pdf.pages) == pages
    assert words in " ".join(pdf.pages[0].extract_text().split())


def test_it_converts_between_formats(deck, tmp_path, capsys):
    call_command("cards", deck, "-o", out := tmp_path / "deck.xlsx")
    assert listed(capsys, out) == [("Smash", 2), ("Bless", 1), ("Throw", 1)]


def test_warnings_go_to_standard_error(deck, tmp_path, capsys):
    deck.write_text("title,text\nOdd,\U0010fffd", encoding="utf-8")
    call_command("cards", deck, "-o", tmp_path / "out.pdf")
    assert "U+10FFFD" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (DECK + "Rope;Long;;lots;\n", [], "deck.csv: Row 5: the count “lots”"),
        (DECK, ["--group", "Clerk"], "Did you mean “Cleric”"),
        (DECK, ["--card", "Smash=many"], "not a whole number"),
        (DECK, ["--size", "250x290"], "does not fit"),
        (DECK + "Rope;Long;;2000;\n", [], "limit is 2,000"),
        (DECK, ["--encoding", "martian"], "no text encoding"),
        (None, [], "Cannot read"),
    ],
)
def test_a_refusal_leaves_an_earlier_file_alone(deck, tmp_path, content, flags, message):
    deck.write_text(content) if content else deck.unlink()
    (out := tmp_path / "out.pdf").write_text("earlier")
    with pytest.raises(CommandError, match=message):
        call_command("cards", deck, "-o", out, *flags)
    assert out.read_text() == "earlier"


def test_it_never_writes_over_the_deck_that_it_reads(deck):
    with pytest.raises(CommandError, match="would replace"):
        call_command("cards", deck, "-o", deck)


def test_with_no_file_it_is_the_36_class_powers(capsys):
    cards = listed(capsys)
    assert (len(cards), len(set(cards))) == (36, 33)


def test_it_lists_a_characters_hand(tmp_path, capsys):
    file = character_file("Wren", {"profession": "rogue"}, "card-rpg")
    (path := tmp_path / "wren.json").write_text(json.dumps(file))
    titles = {title for title, _ in listed(capsys, "--hand", path)}
    assert titles == {"Rogue", "Know a Guy", "Master Thief", "Wind in the Trees"}
