"""Spreadsheets read as their program shows them, and keep all that the editor can say."""

import io
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import WINDOWS_EPOCH

from rulesets.engine.cards import Card, Deck, Emphasis
from sheets.decks.formats.emphasis import Run, as_fields, from_stars, runs_of, to_stars
from sheets.decks.formats.files import read_deck, write_deck
from sheets.decks.formats.limits import DeckError, DeckTooLarge
from sheets.decks.formats.number_formats import shown
from tests.caps import capped

SAVED = Path(__file__).parent / "saved"
SHEET = "xl/worksheets/sheet1.xml"


def saved(name):
    return read_deck((SAVED / name).read_bytes()).deck.cards


def workbook(*rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(out := io.BytesIO())
    return out.getvalue()


def with_inserted(part, before, xml):
    plain = zipfile.ZipFile(io.BytesIO(workbook(["title", "text"], ["A", "b"])))
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            text = plain.read(name).decode()
            assert name != part or before in text
            archive.writestr(name, text.replace(before, xml + before) if name == part else text)
    return out.getvalue()


@pytest.mark.parametrize("file_format", ["json", "csv", "tsv", "xlsx"])
def test_every_format_keeps_emphasis_the_description_and_the_back(file_format):
    typed = ["**8d6** fire, *or* ***both***\n- 1d6*2 or 1d6*3", r"\*not italic\*", "*=1+1*"]
    cards = [Card(title="A", **as_fields(from_stars(text))) for text in typed]
    deck = Deck(name="Spells!", cards=cards, description="Hot", back_title="=S", back_icon="flame")
    assert read_deck(write_deck(deck, file_format), "spells").deck == deck


def test_stars_in_a_cell_are_emphasis_unless_they_multiply():
    (card,) = read_deck(b'title,text\nA,"**8d6** fire; 1d6*2 damage, or 1d6*3"').deck.cards
    assert runs_of(card) == [Run("8d6", bold=True), Run(" fire; 1d6*2 damage, or 1d6*3")]
    assert to_stars(card) == "**8d6** fire; 1d6*2 damage, or 1d6*3"


def test_one_style_can_stand_inside_the_other():
    assert list(from_stars("**a *b* c**")) == [
        Run("a ", True),
        Run("b", True, True),
        Run(" c", True),
    ]


def test_any_emphasis_reads_back_from_its_stars():
    def letters(card):
        return [(one, *run[1:]) for run in runs_of(card) for one in run.text if one.strip()]

    rng = random.Random(1)
    for _ in range(2_000):
        text = "a" + "".join(rng.choices(["b", "1", " c", "*", "\\", "(", "\nd", "李"], k=8))
        ranges = [sorted(rng.sample(range(len(text) + 1), 2)) for _ in range(rng.randint(0, 3))]
        marks = [Emphasis(start=a, end=b, style=rng.choice(["bold", "italic"])) for a, b in ranges]
        card = Card(title="A", text=text, emphasis=marks)
        again = Card(title="A", **as_fields(from_stars(to_stars(card))))
        assert (again.text, letters(again)) == (text, letters(card))


def test_bold_type_in_a_cell_is_bold_on_the_card():
    text = CellRichText("Deal ", TextBlock(InlineFont(b=True), "2d6"), " now")
    (card,) = read_deck(workbook(["title", "text"], ["A", text])).deck.cards
    assert runs_of(card) == [Run("Deal "), Run("2d6", bold=True), Run(" now")]


def test_quotes_round_some_cells_and_inside_others():
    assert [(card.title, card.text) for card in saved("inch.tsv")] == [
        ('"Lucky" coin', "Flip it"),
        ("Rope", "Fifty\nfeet"),
    ]


def test_an_inch_mark_does_not_close_an_earlier_quotation_in_silence():
    with pytest.raises(DeckError, match="Row 2: a quotation mark"):
        read_deck(b'title\ttext\nShout\t"Run\nNail\tLength 6"\n')


def test_numbers_are_read_as_shown():
    sword, other = saved("number-formats.xlsx")
    assert (sword.text, sword.footnote, sword.when) == ("+2", "50 gp", "1/2")
    assert (other.text, other.footnote, other.when) == ("100%", "1/4", "TRUE")


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (-2, "+0;-0;0", "-2"),
        (0, '+0;−0;"none"', "none"),
        (-2, "0.0", "-2.0"),
        (2.5, "0", "3"),
        (1234.5, "#,##0.00 [$€-407]", "1,234.50 €"),
        (-1234, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($1,234)"),
        (7, "000", "007"),
        (0.5, "#.##", ".5"),
        (6, '"d"0', "d6"),
        (26, '0"d"0', "2d6"),
        (30, 'General" ft"', "30 ft"),
        (12000, '0,"k"', "12k"),
        (0.125, "# ?/?", "1/8"),
        (1.5, "# ??/??", "1 1/2"),
        (0.5, "?/4", "2/4"),
        (12345, "0.00E+00", "1.23E+04"),
        (1, '[=1]0" use";0" uses"', "1 use"),
        (3, '[=1]0" use";0" uses"', "3 uses"),
        (5, "@", "5"),
        (46026, "d-mmm", "4-Jan"),
        (46026.5625, "dd/mm/yyyy h:mm AM/PM", "04/01/2026 1:30 PM"),
        (90 / 86_400, "mm:ss", "01:30"),
        (1.5, "[h]:mm", "36:00"),
    ],
)
def test_a_number_format(number, number_format, text):
    assert shown(number, number_format, WINDOWS_EPOCH) == text


def test_a_count_is_its_number_in_any_format():
    def change(sheet):
        sheet["C2"].number_format = '0.000 "copies"'

    content = workbook(["title", "text", "count"], ["A", "b", 3], change=change)
    assert read_deck(content).deck.size == 3


def test_a_merged_cell_belongs_to_each_of_its_rows():
    assert [card.group for card in saved("merged-group.xlsx")] == ["Rogue"] * 3


def test_a_card_merged_over_two_rows_is_one_card():
    def change(sheet):
        sheet.merge_cells("A2:A3")
        sheet.merge_cells("B2:C3")

    content = workbook(["title", "text", "group"], ["A", "b"], change=change)
    assert read_deck(content).deck.cards == (Card(title="A", text="b"),)


def test_a_cell_that_shows_an_error_is_named():
    with pytest.raises(DeckError, match=r"cell B2 shows the error #NAME\?.* cell B3 .* #REF!"):
        saved("error-text.xlsx")
    with pytest.raises(DeckError, match="cell B2 shows the error #NAME"):
        read_deck(b"title,text\nA,#NAME?")
    with pytest.raises(DeckError, match="cell B2 has a formula with no result"):
        read_deck(workbook(["title", "text"], ["A", "=C2"]))
    assert read_deck(workbook(["title", "text", "cost"], ["A", "b", "#REF!"])).deck.size == 1


def test_a_formula_gives_its_result_and_a_hidden_row_is_named():
    row = '<row r="3" hidden="1"><c r="A3" t="str"><f>"B"&amp;1</f><v>B1</v></c></row>'
    reading = read_deck(with_inserted(SHEET, "</sheetData>", row))
    assert reading.deck.cards[1].title == "B1"
    assert reading.notes == ["Hidden rows were read too: 3."]


@pytest.mark.parametrize(
    ("part", "before", "start", "repeated", "times", "end"),
    [
        (SHEET, "</sheetData>", "<row>", "<c/>", 750_000, "</row>"),
        (SHEET, "</sheetData>", "", "<row/>", 750_000, ""),
        ("xl/styles.xml", "</cellXfs>", "", "<xf/>", 200_000, ""),
        (
            "xl/workbook.xml",
            "</sheets>",
            "",
            '<sheet name="A" sheetId="1" r:id="rId1"/>',
            50_000,
            "",
        ),
    ],
)
def test_a_small_workbook_of_countless_parts_is_refused(part, before, start, repeated, times, end):
    content = with_inserted(part, before, start + repeated * times + end)
    with capped(), pytest.raises(DeckTooLarge, match="limit of 300,000 cells"):
        read_deck(content)


def test_a_merge_of_the_whole_sheet_costs_nothing():
    merge = '<mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>'
    with capped():
        assert read_deck(with_inserted(SHEET, "<pageMargins", merge)).deck.size == 1


def test_the_largest_deck_reads_back_from_a_workbook():
    words = dict.fromkeys(("text", "group", "kind", "icon", "when", "after", "gm_note"), "a")
    deck = Deck(name="Big", cards=[Card(title=f"Card {n}", **words) for n in range(2_000)])
    assert read_deck(write_deck(deck, "xlsx")).deck == deck


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("rpgcards-inline.json", ["Fire", "Pay 3 to light a lamp."]),
        (
            "rpgcards-lines.json",
            [
                *("[ ] [ ] [ ]", "Charges", "Costs 2"),
                *("STR 8 · DEX 14 · CON 10 · INT 10 · WIS 8 · CHA 8", "a", "b"),
            ],
        ),
    ],
)
def test_rpg_cards_give_their_words_and_only_their_words(name, lines):
    assert saved(name)[0].text.splitlines() == lines


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,text,stats\nA,b,: d6", "Row 2: line 1 of the table needs a name before its colon"),
        ("title,text,stats\nA,b," + "x" * 201, "line 1 of the table can have 200 characters"),
        ("title,text,gm_note\nA,b," + "x" * 10_001, "the note for the GM has more than"),
        ("title,text\nA," + "*a* " * 501, "limit of 500 bold or italic parts"),
        ("title,text,back_icon\nA,b,gem\nC,d,axe", "Row 3: its “back_icon” differs"),
        ('[{"title": "A", "emphasis": [{"start": "x"}]}]', "Card 1: each emphasis needs a start"),
        ('[{"title": "A", "emphasis": 7}]', "Card 1: each emphasis needs a start"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_told_in_plain_words(content, message):
    with pytest.raises(DeckError, match=message):
        read_deck(content.encode())
