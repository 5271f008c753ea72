"""Markdown on screen and on paper: what it means, and that no text makes it costly."""

import random

import pytest

from rulesets.engine.files import MAX_NOTES
from rulesets.engine.layout import Look, Notes, Page, Panel
from sheets.base import markdown
from sheets.base.markdown import parse_markdown, render_markdown
from sheets.pdf.document import PrintError
from sheets.pdf.pages import Sheet, print_sheets
from sheets.pdf.pages.markdown import markdown_paragraphs
from tests.caps import capped


def filled(start, repeated, end=""):
    return (start + repeated * MAX_NOTES)[: MAX_NOTES - len(end)] + end


WIDE_TABLE = "a|" * 180 + "\n" + "-|" * 180 + "\n" + "b\n" * 360
COSTLY = {
    "one long address used often": filled("[a]: http://e.x/" + "x" * 25_000 + "\n\n", "[a] "),
    "one long title used often": filled('[a]: /x "' + "<" * 25_000 + '"\n\n', "[a] "),
    "open brackets": filled("", "["),
    "open addresses": filled("", "[a](b"),
    "a wide table with short rows": WIDE_TABLE,
    "many such tables": filled("", WIDE_TABLE + "\n"),
    "deep quotes": filled("", ">", " end"),
    "deep lists": filled("", "- ", "end"),
    "quotes that run on": filled("", "> ```\na\n"),
    "stars": filled("", "*_"),
}
SCRAPS = [
    *("[", "]", "(", ")", "![", "](", "[a]", "[a]: /x\n", "[ ]", "*", "**", "_", "~~", "`", "```"),
    *("> ", ">", "- ", "1. ", "#", "|", "-|", "a|", "---", "=", "\n", "\n\n", "  ", "    ", "\t"),
    *("<", "<a@b.c>", "<http://é.x/", "&", "&amp;", "\\", '"', "'", "a", "1d6*2", "é", "李", "م"),
]


def on_paper(text):
    return ["".join(span.text for span in line.spans) for line in markdown_paragraphs(text)]


def check_bounded(text):
    with capped(cpu_seconds=3, megabytes=100):
        assert len(render_markdown(text)) < 1_000_000
        assert sum(map(len, on_paper(text))) < 300_000


@pytest.mark.parametrize("text", COSTLY.values(), ids=COSTLY)
def test_a_costly_text_is_shown_as_typed_with_nothing_lost(text):
    check_bounded(text)
    assert "shown as it was typed" in render_markdown(text)
    assert "".join("".join(on_paper(text)).split()) == "".join(text.split())


def test_a_text_shown_as_typed_is_still_only_text():
    assert "&lt;script&gt;" in render_markdown("<script>" + "[" * 500)


@pytest.mark.parametrize(
    "text",
    [
        filled(
            "", "## Day\n\nWe met **Orla** at the [inn](https://e.x/inn), *late*.\n\n- rope\n\n"
        ),
        filled("", "- [ ] Find the **key** again\n"),
        "Item | Cost | Weight | Where\n-|-|-|-\n" + "Silk rope | 10 gp | 5 lb | The shop\n" * 1300,
    ],
    ids=["a diary", "a checklist", "a table"],
)
def test_a_real_note_of_full_length_is_formatted(text):
    assert parse_markdown(text)


def test_a_text_is_parsed_once_however_often_it_is_read(monkeypatch):
    parsed = []
    monkeypatch.setattr(markdown, "parse_markdown", lambda t: parsed.append(t) or parse_markdown(t))
    texts = ["Read **often**", "Read often " + "[" * 100]
    first = [render_markdown(text) for text in texts]
    assert [render_markdown(text) for text in texts] == first
    assert parsed == texts


@pytest.mark.parametrize(
    "text",
    ["1d6*2 damage, or 1d6*3", "STR*level or DEX*level", "(1d6+1)*2 or 3*(1d4)", "2**3 or 2**4"],
)
def test_a_star_that_multiplies_is_shown(text):
    assert render_markdown(text) == f"<p>{text}</p>\n"
    assert on_paper(text) == [text]


def test_emphasis_works_around_arithmetic_and_in_scripts_without_spaces():
    assert render_markdown("*Deal 1d6*2* **now**") == (
        "<p><em>Deal 1d6*2</em> <strong>now</strong></p>\n"
    )
    assert render_markdown("这是*重点*内容") == "<p>这是<em>重点</em>内容</p>\n"


def test_brackets_are_a_box_on_screen_and_on_paper():
    text = "[ ] Find the key\n[x] Pay [x] gold\n\n- [ ] Uses [ ] [ ] `[ ]` \\[ ]"
    assert on_paper(text) == ["☐ Find the key", "☑ Pay [x] gold", "☐ Uses ☐ ☐ [ ] [ ]"]
    html = render_markdown(text)
    assert "<p>☐ Find the key<br>\n☑ Pay [x] gold</p>" in html
    assert '<li class="task">☐ Uses ☐ ☐ <code>[ ]</code> [ ]</li>' in html


def tangled(rng):
    """A few short patterns, each repeated: that is what makes a parser's work pile up."""
    parts = rng.randint(1, 4)
    patterns = ("".join(rng.choices(SCRAPS, k=rng.randint(1, 5))) for _ in range(parts))
    repeats = [1, 30, 400, MAX_NOTES]
    return "".join((one * rng.choice(repeats))[: MAX_NOTES // parts] for one in patterns)


@pytest.mark.parametrize("rounds", [15, pytest.param(200, marks=pytest.mark.soak)])
def test_no_text_within_the_limit_is_costly(rounds):
    rng = random.Random(1)
    for _ in range(rounds):
        check_bounded(tangled(rng))


@pytest.mark.parametrize("rounds", [2, pytest.param(30, marks=pytest.mark.soak)])
def test_no_note_within_the_limit_is_costly_to_print(rounds):
    rng = random.Random(2)
    page = Page("Game", "Wren", Look("#333333", "sword"), [Panel("Notes", [Notes()])])
    for _ in range(rounds):
        with capped(cpu_seconds=15):
            try:
                assert len(print_sheets([Sheet(page, tangled(rng))]).pdf) < 5_000_000
            except PrintError as refusal:
                assert "over 300 pages" in str(refusal)
