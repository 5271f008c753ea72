import io
import shutil
from concurrent.futures import ThreadPoolExecutor

import font_caladea
import pypdf
import pytest

from sheets.pdf.document import Document, PrintError, paper_size
from sheets.pdf.icons import icon_names, icon_operators
from sheets.pdf.text import Span, Style, fonts, one_line
from tests.pdfs import pages_of, picture_of, text_of

STYLE = Style(20)


def printed(text, style=STYLE, align="start"):
    with Document((400, 100)) as document:
        document.draw_text(text, style, 20, 40, 360, align)
        document.end_page()
        return document.finish()


def characters(text, **options):
    return sorted(pages_of(printed(text, **options).pdf)[0].chars, key=lambda one: one["x0"])


def left_to_right(text):
    return "".join(character["text"] for character in characters(text))


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_folders", tuple)
    monkeypatch.delenv(fonts.FONT_DIR_VARIABLE, raising=False)
    fonts._fallback_font.cache_clear()
    yield
    fonts._fallback_font.cache_clear()


@pytest.mark.parametrize("heading", [False, True])
@pytest.mark.parametrize(
    "text",
    ["Łucja Źrebię", "Мирон", "محمد", "سلام", "שלום", "हिन्दी", "Bob <b> & Co", "(a\\b) ⚔ office"],
)
def test_text_reads_back_as_it_was_typed(text, heading, no_system_fonts):
    result = printed(text, Style(20, heading=heading))
    assert (text_of(result.pdf), result.warnings) == (text, [])


def test_arabic_runs_from_right_to_left_and_starts_at_the_right():
    assert left_to_right("محمد") == "دمحم"
    assert characters("محمد")[-1]["x1"] == pytest.approx(380, abs=0.5)


def test_arabic_letters_are_joined():
    (run,) = one_line("محمد", STYLE).runs
    first, second = (glyph.id for glyph in run.glyphs if glyph.text == "م")
    assert len({first, second, run.font.glyph("م")}) == 3


def test_numbers_and_latin_words_keep_their_order_among_hebrew_ones():
    assert left_to_right("אב 12 גד") == "דג 12 בא"
    assert left_to_right("Sir אב גד the 3rd") == "Sir דג בא the 3rd"


def test_a_pair_of_brackets_stays_round_its_words():
    assert left_to_right("x אב (גד) y") == "x )דג( בא y"  # each is drawn mirrored


@pytest.mark.parametrize(
    ("text", "tracking"),
    [
        ("To AVOID it", 0),
        ("To AVOID it", 0.01),
        ("Sir محمد the ⚔", 0),
        (["a ", Span("b", True)], 0),
    ],
)
def test_text_is_as_wide_on_the_page_as_it_was_measured(text, tracking):
    style = Style(20, tracking=tracking)
    drawn = characters(text, style=style, align="right")
    assert drawn[-1]["x1"] == pytest.approx(380, abs=0.3)


def test_spans_are_set_in_their_own_faces():
    drawn = characters(["a", Span("b", bold=True), Span("c", italic=True), Span("d", True, True)])
    faces = [character["fontname"].partition("-")[2] for character in drawn]
    assert faces == ["Regular", "Bold", "Italic", "BoldItalic"]


def test_an_unprintable_letter_is_named_in_a_warning(no_system_fonts):
    (warning,) = printed("Li 李明 李").warnings
    assert "明 (U+660E), 李 (U+674E);" in warning
    assert "GMTOOLS_FONT_DIR" in warning


def test_chinese_is_printed_in_a_font_of_the_system():
    if not fonts.fallback_font("李"):
        pytest.skip("this machine has no Chinese font")
    result = printed("李明")
    assert (text_of(result.pdf), result.warnings) == ("李明", [])
    assert picture_of(result.pdf).tobytes() != picture_of(printed("明李").pdf).tobytes()


def test_the_configured_folder_is_searched_and_a_broken_font_in_it_is_passed_over(
    no_system_fonts, monkeypatch, tmp_path
):
    (tmp_path / "a.ttf").write_bytes(b"not a font")
    (tmp_path / "b.ttf").mkdir()
    shutil.copy(font_caladea.font_files["Caladea"], tmp_path / "b.ttf" / "MINE.TTF")
    monkeypatch.setenv(fonts.FONT_DIR_VARIABLE, str(tmp_path))
    assert fonts.fallback_font("a").name == "Caladea-Regular"
    assert fonts.fallback_font("李") is None


def test_every_font_is_embedded():
    page = pypdf.PdfReader(io.BytesIO(printed("a ⚔").pdf), strict=True).pages[0]
    used = [font.get_object() for font in page["/Resources"]["/Font"].values()]
    descriptors = [font["/DescendantFonts"][0].get_object()["/FontDescriptor"] for font in used]
    assert [{"/FontFile2", "/FontFile3"} & set(one) for one in descriptors] == [
        {"/FontFile2"},
        {"/FontFile3"},
    ]


def test_threads_get_the_same_bytes_as_a_lone_render():
    names = [f"Łucja {number} محمد" for number in range(24)]
    alone = [printed(name).pdf for name in names]
    with ThreadPoolExecutor(6) as pool:
        assert [result.pdf for result in pool.map(printed, names)] == alone


@pytest.mark.parametrize("name", ["swords", "dices", "cylinder", "navigation", "package", "skull"])
def test_an_icon_is_drawn_inside_its_square(name):
    with Document((100, 100)) as document:
        document.draw_icon(name, 20, 30, 48)
        document.end_page()
        picture = picture_of(document.finish().pdf)
    left, top, right, bottom = picture.convert("L").point(lambda shade: shade < 128).getbbox()
    assert 20 <= left < 30 and 58 < right <= 68
    assert 22 <= top < 32 and 60 < bottom <= 70


@pytest.mark.soak
def test_every_icon_converts():
    assert all(icon_operators(name) for name in icon_names())


def test_an_unknown_icon_is_a_warning():
    with Document((100, 100)) as document:
        document.draw_icon("no-such", 0, 0, 10)
        document.end_page()
        assert "“no-such”" in document.finish().warnings[0]


def test_an_unknown_paper_is_refused_with_the_choices():
    with pytest.raises(PrintError, match="a4 or letter"):
        paper_size("a3")


def test_a_letter_is_printed_even_if_no_font_has_its_mark(no_system_fonts):
    (warning,) = printed("⚔\U0001e944").warnings
    assert "U+1E944" in warning and "⚔" not in warning
    assert any(glyph.id for glyph in one_line("⚔\U0001e944", STYLE).runs[0].glyphs)
