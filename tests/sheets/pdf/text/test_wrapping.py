import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheets.pdf.text import Span, Style, fit, height_of, one_line, split_at_height, wrap
from sheets.pdf.text.shaping import normalise

STYLE = Style(10)


def texts(lines):
    return [line.text for line in lines]


def test_a_line_takes_as_many_words_as_fit():
    width = one_line("one two", STYLE).width
    assert texts(wrap("one two one two one", STYLE, width)) == ["one two", "one two", "one"]


def test_any_kind_of_newline_starts_a_line_and_an_empty_line_is_kept():
    assert texts(wrap("a\r\nb\n\nc\u2028d", STYLE, 100)) == ["a", "b", "", "c", "d"]


def test_no_text_is_no_lines():
    assert wrap("", STYLE, 100) == []


def test_a_word_of_sixty_letters_is_split_and_loses_none():
    lines = wrap("W" * 60, STYLE, 100)
    assert "".join(texts(lines)) == "W" * 60
    assert all(90 < line.width <= 100 for line in lines[:-1])


def test_a_split_word_keeps_each_mark_with_its_letter():
    assert all(line.text[0] == "q" for line in wrap("q\u0323\u0307" * 40, STYLE, 50))


def test_chinese_breaks_between_characters_but_not_before_a_full_stop():
    width = one_line("李明是", STYLE).width + one_line("。", STYLE).width / 2
    assert texts(wrap("李明是。李", STYLE, width)) == ["李明", "是。李"]


def test_a_change_of_face_is_no_place_to_break():
    width = one_line("aaa bb", STYLE).width + 2
    assert texts(wrap(["aaa ", Span("bb", bold=True), "cc"], STYLE, width)) == ["aaa", "bbcc"]


def test_a_no_break_space_holds_its_words_together():
    width = one_line("costs 12", STYLE).width
    assert texts(wrap("costs 12\xa0sp", STYLE, width)) == ["costs", "12\xa0sp"]


def test_pairs_are_kerned():
    assert one_line("AV", STYLE).width < one_line("A", STYLE).width + one_line("V", STYLE).width


def test_the_quick_path_and_the_general_one_agree():
    text = "To AVOID the Wyvern, pay 12 sp — or run. " * 5
    quick, general = wrap(text, STYLE, 120), wrap([text[:3], text[3:]], STYLE, 120)
    assert texts(quick) == texts(general)
    assert [line.width for line in quick] == pytest.approx([line.width for line in general])


def test_one_line_shrinks_and_never_cuts():
    line = one_line("a rather long name\nfor a hero", STYLE, 50)
    assert (line.text, line.width) == ("a rather long name for a hero", 50)
    assert line.style.size < 10


def test_fit_shrinks_to_the_box_but_no_further_than_the_minimum():
    assert height_of(fit("word " * 40, STYLE, 100, 80, min_size=4)) <= 80
    lines = fit("word " * 400, STYLE, 100, 80, min_size=7)
    shown, rest = split_at_height(lines, 80)
    assert lines[0].style.size == 7
    assert len(shown) == 9  # of 7 × 1.25 points each
    assert shown + rest == lines


def test_normalising_composes_accents_and_drops_controls():
    assert normalise("e\u0301\x00\u202e\ud800\tx") == "é x"


MIXED = st.text("ab W.()\n\u200d\u0301Мمحلاשׁ李。क्ि1🐉", max_size=60) | st.text(max_size=30)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(MIXED, st.integers(40, 200))
def test_wrapping_loses_nothing_and_stays_inside_the_width(text, width):
    lines = wrap(text, STYLE, width)
    assert "".join("".join(texts(lines)).split()) == "".join(normalise(text).split())
    assert all(line.width <= width + 0.01 for line in lines)
