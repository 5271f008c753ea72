import io
import re
from dataclasses import replace
from typing import get_args

import pypdf
import pytest
import segno
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth

from rulesets.engine.layout import (
    Changing,
    Chart,
    Clocks,
    Column,
    Columns,
    Conditions,
    Field,
    Fields,
    Listing,
    Look,
    MapGrid,
    Motif,
    Notes,
    Page,
    Panel,
    Rule,
    Rules,
    Shape,
    Stat,
    Stats,
    Ticks,
    Tile,
    Tiles,
    Track,
    Writing,
)
from sheets.pdf.document import MM, PrintError
from sheets.pdf.pages import MAX_SHEETS, Options, Sheet, print_sheets
from sheets.pdf.text.fonts import fallback_font
from tests import pdfs

NAMES = ["Łucja Źrebię", "Мирон", "محمد", "李明", "Bob <b> & Co"]


def page_of(*blocks, name="Brakka", motif="classic"):
    return Page("Coin Quest", name, Look("#8a1c1c", "coins", motif), blocks, credit="By us.")


def hero(name="Brakka", items=("Rope",), motif="classic"):
    gear = Listing(
        [Column("Worn", ticks=1), Column("Item", 4), Column("Uses")],
        [[Ticks(1, 1), item, Changing("x77")] for item in items],
        grow=True,
    )
    return page_of(
        Stats([Stat("Vigour", Changing(41), "heart", badge=52, badge_label="max")]),
        Fields([Field("Money", Changing(63)), Field("Calling", "Smith")]),
        Columns(
            [
                [Panel("Gear", [gear], "backpack")],
                [Panel("States", [Conditions()]), Panel("Notes", [Notes()])],
            ]
        ),
        Panel("Rules", [Rules([Rule("Checks.", "Flip a coin.")])]),
        name=name,
        motif=motif,
    )


def pdf_of(page, options=None, **extras):
    return print_sheets([Sheet(page, **extras)], options).pdf


def assert_tidy(pdf):
    assert pdfs.outside_margins(pdf) == []
    assert pdfs.overlapping_words(pdf) == []


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_a_sheet_is_one_page_of_the_chosen_paper(paper, size):
    (page,) = pdfs.pages_of(pdf_of(hero(), Options(paper)))
    assert (page.width / MM, page.height / MM) == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize("motif", get_args(Motif))
def test_every_block_is_drawn_in_every_motif(motif):
    page = page_of(
        Stats([Stat(shape, 7, shape, note="why") for shape in get_args(Shape)], per_row=5),
        Panel("Wounds", [Track("Hurt", 60, 2, "heart", ["first"])], tag="House data"),
        Chart([Column("Die"), Column("Gives")], [[1, "sword"], [2, "axe"]]),
        Tiles([Tile("Smash", "Break it.", "hammer", "Berserker", "Spent"), Tile()]),
        Writing("Tall and grim"),
        MapGrid(),
        motif=motif,
    )
    pdf = pdf_of(page)
    (text,) = pdfs.page_texts(pdf)
    for words in ("BANNER", "House data", "first", "2 axe", "Break it.", "Tall and grim"):
        assert words in text
    assert_tidy(pdf)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_printed_properly_or_named_in_a_warning(name):
    printed = print_sheets([Sheet(hero(name, items=[name]), notes=name)])
    assert pdfs.text_of(printed.pdf).count(name) == 3
    if name == "李明" and not fallback_font("李"):
        assert "李 (U+674E)" in printed.warnings[0]
    else:
        assert printed.warnings == []
    assert_tidy(printed.pdf)


@pytest.mark.parametrize("name", ["W" * 80, "Sir Aldous of the Long Road " * 3])
def test_a_long_name_is_made_to_fit_beside_the_qr_code(name):
    pdf = pdf_of(hero(name), link="http://table.test/")
    assert name.replace(" ", "") in pdfs.text_of(pdf).replace(" ", "")
    assert_tidy(pdf)


def test_pencil_play_prints_maximums_and_leaves_what_changes_empty():
    filled = pdfs.text_of(pdf_of(hero(), conditions=["Prone"])).split()
    pencil = pdfs.text_of(pdf_of(hero(), Options(pencil=True), conditions=["Prone"])).split()
    assert set(filled) - set(pencil) == {"41", "63", "x77", "Prone"}
    assert {"52", "Smith", "Rope"} <= set(pencil)


def test_a_value_stands_under_its_label_and_the_maximum_under_that():
    pdf = pdf_of(hero())
    label, value, maximum = (pdfs.word(pdf, text) for text in ("VIGOUR", "41", "52"))
    assert label["bottom"] < value["top"] < value["bottom"] < maximum["top"]
    assert value["x0"] + value["x1"] == pytest.approx(label["x0"] + label["x1"], abs=2)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_long_inventory_and_long_notes_run_on_in_order_and_the_rules_stay_in_front(paper):
    items = [f"item{number}" for number in range(90)]
    words = [f"note{number}" for number in range(1200)]
    notes = " ".join(words[:700]) + "\n\n**" + " ".join(words[700:]) + "**"
    pdf = pdf_of(hero(items=items), Options(paper), notes=notes)
    first, *later = pdfs.page_texts(pdf)
    assert re.findall(r"item\d+", pdfs.text_of(pdf)) == items
    assert re.findall(r"note\d+", pdfs.text_of(pdf)) == words
    assert "Flip a coin." in first and "Continued on a later page" in first
    assert all("Brakka" in text and "(CONTINUED)" in text for text in later)
    assert_tidy(pdf)


def test_a_design_that_is_a_little_too_tall_is_drawn_smaller_to_keep_one_page():
    chart = Chart([Column("Roll")], [[f"row{number}"] for number in range(53)])
    (text,) = pdfs.page_texts(pdf_of(page_of(chart), Options("letter")))
    assert "row52" in text


@pytest.mark.parametrize(
    "blocks",
    [
        [Panel("One", [Chart([Column("Roll")], [[f"w{n}"] for n in range(120)])])],
        [Columns([[Panel("P", [Writing(f"w{n}")]) for n in range(120)], [MapGrid()]])],
        [Rules([Rule("", f"w{n} " + "and so on " * 6) for n in range(120)], columns=2)],
        [Tiles([Tile(f"w{n}") for n in range(120)])],
        [Tiles([Tile("Tall", "\n".join(f"w{n}" for n in range(120)))])],
        [Listing([Column("Tall")], [["\n".join(f"w{n}" for n in range(120))]])],
    ],
)
def test_nothing_is_cut_however_tall_a_block_is(blocks):
    pdf = pdf_of(page_of(*blocks))
    assert re.findall(r"w\d+", pdfs.text_of(pdf)) == [f"w{n}" for n in range(120)]
    assert pdfs.outside_margins(pdf) == []


def test_clocks_go_on_from_row_to_row_and_page_to_page():
    pdf = pdf_of(page_of(Clocks([Track(f"W{n}", 2 + n % 12, n % 3) for n in range(120)])))
    assert re.findall(r"W\d+", pdfs.text_of(pdf)) == [f"W{n}" for n in range(120)]
    assert pdfs.outside_margins(pdf) == []


def test_notes_and_conditions_are_printed_even_if_the_design_has_no_place_for_them():
    text = pdfs.text_of(pdf_of(page_of(), notes="Owes Marta", conditions=["Prone", "Blind"]))
    assert "Owes Marta" in text and "Prone; Blind" in text


def test_notes_are_markdown_and_html_in_them_stays_text():
    notes = "# Debts\n3. **Marta** <i>x</i>\n\n- [map](http://a.test)\n\n|a|b|\n|-|-|\n|1|2|"
    pdf = pdf_of(hero(), notes=notes)
    text = pdfs.text_of(pdf)
    assert all(part in text for part in ("Debts", "Marta <i>x</i>", "map (http://a.test)", "1 | 2"))
    assert "#" not in text and "*" not in text
    number, name = pdfs.word(pdf, "3."), pdfs.word(pdf, "Marta")
    assert number["x1"] < name["x0"] and number["top"] == pytest.approx(name["top"])


@pytest.mark.parametrize("name", [*NAMES, "Ann – Lee (a\\b"])
def test_a_fillable_sheet_holds_any_name_and_brings_its_own_appearance(name):
    pdf = pdf_of(hero(name), Options(fillable=True))
    reader = pypdf.PdfReader(io.BytesIO(pdf), strict=True)
    assert pdfs.fields_of(pdf)["name"] == name
    assert reader.trailer["/Root"]["/AcroForm"]["/NeedAppearances"].value is False
    assert all("/N" in widget.get_object()["/AP"] for widget in reader.pages[0]["/Annots"])
    assert name not in pdfs.text_of(pdf)  # or it would show through what is typed later


def test_a_field_lies_where_the_printed_value_would_and_shows_it():
    place = pdfs.word(pdf_of(hero()), "41")
    pdf = pdf_of(hero(), Options(fillable=True))
    (widget,) = [one for one in pdfs.pages_of(pdf)[0].annots if one["title"] == "vigour"]
    assert widget["x0"] < place["x0"] < place["x1"] < widget["x1"]
    assert widget["top"] < place["top"] < place["bottom"] < widget["bottom"]
    box = (place["x0"], place["top"], place["x1"], place["bottom"])
    assert pdfs.picture_of(pdf).convert("L").crop(box).getextrema()[0] < 60


def test_a_viewer_can_type_over_a_value_and_tick_a_box_and_save_them():
    typed = {"name": "Łucja Мирон", "vigour": "7", "notes": "Owes Marta", "worn#2": ""}
    fields = pdfs.fields_of(pdfs.filled_in(pdf_of(hero(), Options(fillable=True)), typed))
    assert {name: fields[name] for name in typed} == typed | {"worn#2": "/Yes"}
    assert fields["vigour-max"] == "52"


def test_a_long_name_typed_in_a_viewer_shrinks_to_fit_its_field():
    name = "Wolfeschlegelsteinhausen the Incredibly Brave of the Far North"
    pdf = pdfs.filled_in(pdf_of(hero(), Options(fillable=True)), {"name": name})
    widget = pypdf.PdfReader(io.BytesIO(pdf)).pages[0].annotations[0].get_object()
    size = float(re.search(rb"([0-9.]+) Tf", widget["/AP"]["/N"].get_data())[1])
    left, _, right, _ = widget["/Rect"]
    assert size > 8 and stringWidth(name, "Helvetica", size) <= right - left


def test_a_stat_with_no_label_is_a_field_named_after_its_panel():
    page = page_of(Panel("Force", [Stats([Stat("", 3)])]))
    assert pdfs.fields_of(pdf_of(page, Options(fillable=True)))["force"] == "3"


def test_two_fillable_sheets_in_one_file_share_no_field():
    sheets = [Sheet(hero("Ann"), notes="Owes Marta"), Sheet(hero("Bo"))]
    fields = pdfs.fields_of(print_sheets(sheets, Options(fillable=True, pencil=True)).pdf)
    assert (fields["name"], fields["name#2"]) == ("Ann", "Bo")
    assert (fields["notes"], fields["notes#2"]) == ("Owes Marta", "")
    assert (fields["vigour"], fields["vigour-max"], fields["worn"]) == ("", "52", "/Off")


def test_each_of_a_party_starts_a_page_and_has_a_bookmark():
    printed = print_sheets([Sheet(hero(name)) for name in ("Ann", "Мирон")])
    assert printed.pages == 2
    assert ["Ann" in text for text in pdfs.page_texts(printed.pdf)] == [True, False]
    outline = pypdf.PdfReader(io.BytesIO(printed.pdf)).outline
    assert [entry.title for entry in outline] == ["Ann", "Мирон"]


def test_a_portrait_is_printed_and_its_transparent_parts_are_paper():
    portrait = Image.new("RGBA", (200, 200))
    portrait.paste((0, 0, 255, 255), (0, 0, 200, 100))
    portrait.save(png := io.BytesIO(), "PNG")
    pdf = pdf_of(hero(), portrait=png.getvalue())
    (image,) = pdfs.pages_of(pdf)[0].images
    picture, middle = pdfs.picture_of(pdf), (image["x0"] + image["x1"]) / 2
    assert picture.getpixel((middle, image["top"] + 10))[:3] == pytest.approx((0, 0, 255), abs=6)
    assert picture.getpixel((middle, image["bottom"] - 10))[:3] == pytest.approx((255,) * 3, abs=6)


def test_an_unreadable_portrait_is_a_warning_and_the_sheet_is_still_printed():
    printed = print_sheets([Sheet(hero(), portrait=b"not a picture")])
    assert (printed.warnings, printed.pages) == (["The portrait of Brakka could not be read."], 1)


def test_the_qr_code_is_that_of_the_link():
    link = "http://table.test:8000/characters/7/"
    pdf = pdf_of(hero(motif="comic"), link=link)
    (place,) = pdfs.pages_of(pdf)[0].hyperlinks
    box = [4 * place[side] for side in ("x0", "top", "x1", "bottom")]
    expected = segno.make_qr(link, error="m").matrix
    seen = pdfs.picture_of(pdf, scale=4).convert("L").resize((len(expected),) * 2, 0, box)
    assert place["uri"] == link
    assert bytes(shade < 128 for shade in seen.tobytes()) == b"".join(expected)


def test_a_pale_accent_is_darkened_to_read_in_greyscale():
    pdf = pdf_of(replace(hero(), look=Look("#ffee00")))
    red, green, blue = pdfs.pages_of(pdf)[0].search("Coin")[0]["chars"][0]["non_stroking_color"]
    assert 0.299 * red + 0.587 * green + 0.114 * blue < 0.5


def test_too_many_sheets_are_refused_with_the_limit():
    with pytest.raises(PrintError, match="at most 100 sheets"):
        print_sheets([Sheet(hero())] * (MAX_SHEETS + 1))


def test_notes_that_would_fill_a_ream_are_refused_with_the_limit(monkeypatch):
    monkeypatch.setattr("sheets.pdf.pages.paging.MAX_PAGES", 3)
    with pytest.raises(PrintError, match="over 3 pages"):
        pdf_of(hero(), notes="a\n" * 500)


def test_one_endless_word_in_the_notes_is_printed_whole():
    assert pdfs.text_of(pdf_of(hero(), notes="Ж" * 7000)).count("Ж") == 7000
