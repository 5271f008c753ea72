import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from rulesets.engine.cards import Card, Deck, Stat
from sheets.decks.formats.files import read_deck, write_deck
from sheets.decks.formats.limits import MAX_CARDS, MAX_FILE_BYTES, DeckError

SAMPLE = Path(__file__).parents[3] / "fixtures/formats/deck-v1.json"
CLEAN = 'title,text,count,gm_note\nÉpée,"Sharp, and “light”",2,Rare\nRope,"Fifty feet\nlong",,\n'
CARDS = (
    Card(title="Épée", text="Sharp, and “light”", count=2, gm_note="Rare"),
    Card(title="Rope", text="Fifty feet\nlong"),
)


def cards_in(content):
    return read_deck(content.encode() if isinstance(content, str) else content).deck.cards


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_the_first_released_format_still_reads_and_is_written_the_same():
    deck = read_deck(SAMPLE.read_bytes()).deck
    lantern, pilot, tide = deck.cards
    assert (deck.name, deck.back_icon, deck.size) == ("Smugglers’ Cove", "anchor", 4)
    assert lantern.text[lantern.emphasis[0].start : lantern.emphasis[0].end] == "any weather"
    assert pilot.stats[0] == Stat(label="Swim", value="d8 d10")
    assert tide == Card(title="Low Tide")
    assert json.loads(write_deck(deck, "json")) == json.loads(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_the_encoding_makes_no_difference(encoding):
    assert cards_in(CLEAN.encode(encoding)) == CARDS


@pytest.mark.parametrize(
    ("encoding", "title", "text"),
    [
        ("cp1250", "Łucja Źrebię", "Świeży chleb i miód"),
        ("cp1250", "Kouzelný meč", "Přidej dvě kostky"),
        ("cp1251", "Мирон", "Огненный шар наносит урон всем врагам"),
        ("cp1252", "Café", "Coûte £5 – une bière fraîche à emporter"),
        ("cp1252", "Blåbær", "Søt og god"),
        ("cp1254", "Kılıç", "Düşmanı yaralar, değil mi"),
        ("cp932", "火の玉", "すべての敵にダメージを与える"),
    ],
)
def test_windows_code_pages_are_recognised(encoding, title, text):
    content = f"title;text\r\n{title};{text}\r\n".encode(encoding)
    reading = read_deck(content)
    assert reading.deck.cards == (Card(title=title, text=text),)
    assert reading.notes[0].startswith("The file was read as ")


def test_unicode_needs_no_note_and_a_named_encoding_is_taken_at_its_word():
    assert read_deck(CLEAN.encode()).notes == read_deck(CLEAN.encode("utf-16")).notes == []
    assert read_deck(CLEAN.encode("mac_roman"), encoding="mac_roman").deck.cards == CARDS


def test_the_only_accent_may_be_far_down_the_file():
    content = "title,text\n" + f"A,{'b' * 500}\n" * 900 + "Épée,Très légère à porter\n"
    assert cards_in(content)[-1].title == cards_in(content.encode("cp1252"))[-1].title == "Épée"


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Борис", "cp1251")])
def test_the_encoding_of_json_is_never_guessed(name, encoding):
    text = f'[{{"title": "{name}"}}]'
    assert cards_in(text.encode("utf-16"))[0].title == name
    with pytest.raises(DeckError, match="Save it as UTF-8"):
        cards_in(text.encode(encoding))


@pytest.mark.parametrize(
    "saved",
    [
        "sep=;\r\nTITLE;Text ;Count;GM Note\r\nÉpée;Sharp, and “light”;2,0;Rare\r\n"
        'Rope;"Fifty feet\r\nlong";;\r\n;;;\r\n',
        "[Draft] My deck\n\n" + CLEAN.replace("\nRope", "\n\n  \nRope"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("É", "E\u0301"),
        CLEAN + "Total,,3,\n",
        "GM notes\tQty\tDescription\tName\nRare\t2\tSharp, and “light”\tÉpée\n"
        '\t\t"Fifty feet\nlong"\tRope',
        'title, text, count, gm_note\nÉpée, "Sharp, and “light”" , 2, Rare\n'
        'Rope, "Fifty feet\nlong" \n',
    ],
)
def test_a_spreadsheet_as_people_save_it_reads_like_a_clean_one(saved):
    assert cards_in(saved) == CARDS


def test_quotation_marks_survive_in_unquoted_tab_separated_text():
    assert cards_in('title\ttext\nShout\t"Run!" you cry')[0].text == '"Run!" you cry'


def test_the_deck_is_found_in_a_workbook_behind_notes_and_a_title():
    rows = [
        ["My deck"],
        [],
        [None, "Title", "TEXT", "count", "gm_note"],
        [None, "Épée", "Sharp, and “light”", 2.0, "Rare"],
        [],
        [None, "Rope", "Fifty feet\nlong"],
    ]
    assert cards_in(workbook(Notes=[["Ideas"]], Cards=rows)) == CARDS


@pytest.mark.parametrize(
    ("written", "color"),
    [("Maroon", "#800000"), ("#f80", "#ff8800"), ("dark green", "#006400"), ("0a7f6c", "#0a7f6c"),
     ("rgb(0 128 255 / 50%)", "#0080ff"), ("hsl(120 100% 25%)", "#008000")],
)  # fmt: skip
def test_a_color_is_any_css_color(written, color):
    assert cards_in(f"title,text,colour\nA,b,{written}")[0].color == color


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("title,text,count\nA,a,1\n\nB,b,many", "Row 4: the count “many”"),
        ("title,text,count\nA,a,1.000", "Row 2: the count"),
        ("title,text,count\nA,a,-1", "Row 2: the count"),
        ("title,text,count\nA,a,1000000", "Row 2: .* limit of 2,000"),
        ('title,text\nA,"two\nlines"\n,no title', "Row 3: the title is empty"),
        ("title,text,color\nA,a,blurple", "Row 2: the color “blurple”"),
        ("title,text\nA,one, two", "Row 2: it has more cells"),
        ('title,text\nA,"open\nB,b\n', "Row 2: a quotation mark"),
        ("title,text\nA," + "x" * 10_001, "Row 2: the text .* 10,000 characters"),
        ("title,count\nA,1", "no “text” column"),
        ("title,text,Text\nA,b,c", "Two columns"),
        ("title,text\n", "no cards"),
        (" \n", "empty"),
        ('{"format": "gmtools-deck", "version": 2, "cards": []}', "newer gmtools"),
        ('{"format": "gmtools-character", "version": 1}', "not a deck"),
        ('[{"title": "A"},\n {"title": }]', "broken at line 2"),
        ('[{"title": "A"}, 7]', "Card 2"),
        ("[" * 100_000, "nested too deeply"),
        (b"\xd0\xcf\x11\xe0", "Save it as .xlsx"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("title,text\nÉéé,à\n".encode() + b"B,\xe9", "Line 3"),
        ("title,text\n" + "A,b\n" * (MAX_CARDS + 1), "at most 2,000"),
        (b"x" * (MAX_FILE_BYTES + 1), "limit of 5 MB"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_file_is_refused_with_the_cause(content, message):
    with pytest.raises(DeckError, match=message):
        cards_in(content)


def test_a_workbook_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * 31_000_000)
    with pytest.raises(DeckError, match="limit of 30 MB"):
        cards_in(out.getvalue())


def test_a_group_typed_in_two_letter_cases_is_one_group():
    deck = read_deck(b"title,text,group\nA,a,ROGUE\nB,b,Rogue\nC,c,Rogue").deck
    assert deck.groups == ["Rogue"]
    others = "title,text,group\nA,a,ROGUE\nB,b,Rogue.\nC,c,Ｒｏｇｕｅ\nD,d,Rogue"
    assert {card.group for card in cards_in(others)} == {"Rogue"}


def test_an_unknown_column_is_named_in_a_note():
    assert "“Price”" in read_deck(b"title,text,Price\nA,b,3").notes[0]


RISKY = Deck(
    name="Risky",
    cards=[
        Card(title="=1+1", text="+2 to hit", group="@all", kind="-1", gm_note="'=quoted"),
        Card(title="'Tis", text='a;b,"c"\nd', stats=[Stat(label="Swim", value="d6 d8")], count=0),
        Card(title="007", text="李明 محمد", when="Now", after="Kept", color="#102030"),
    ],
)


@pytest.mark.parametrize("file_format", ["json", "csv", "tsv", "xlsx"])
def test_an_export_reads_back_as_the_same_cards(file_format):
    assert cards_in(write_deck(RISKY, file_format)) == RISKY.cards


def test_an_exported_cell_is_never_a_formula():
    assert b""""'=1+1","'+2 to hit","'@all","'-1",""" in write_deck(RISKY, "csv")
    sheet = openpyxl.load_workbook(io.BytesIO(write_deck(RISKY, "xlsx"))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")


def test_a_count_from_a_column_in_scientific_format_is_read_if_it_is_whole():
    rows = "title;text;count\nA;a;2E+00\nB;b;1.2E+01\nC;c;1,20E+01\n"
    assert [card.count for card in read_deck(rows.encode()).deck.cards] == [2, 12, 12]
    with pytest.raises(DeckError, match=r"Row 5: .* not a whole number"):
        read_deck(f"{rows}D;d;1.25E+01".encode())


def test_a_run_of_spaces_in_a_stat_is_one_space_as_in_any_label():
    (card,) = read_deck(b"title,text,stats\nFerry,,Day  fare: 3   silver\n").deck.cards
    assert card.stats == (Stat(label="Day fare", value="3 silver"),)
