import io
import itertools

import pytest
from pypdf import PdfReader

from rulesets.engine.cards import Card, Deck
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import Options
from sheets.pdf.document import PrintError
from tests.sheets.decks.printing.paper import MM, Box, all_cards, cards_on, page_box, pages_of


def deck_of(size):
    return Deck(name="Test", cards=[Card(title=f"T{n}", group=f"G{n}x") for n in range(size)])


def near(value):
    return pytest.approx(value, abs=0.02)


@pytest.mark.parametrize(
    ("size", "millimetres"),
    [
        ("poker", (63.5, 88.9)),
        ("Bridge", (57.15, 88.9)),
        ("mini", (44.45, 63.5)),
        ("tarot", (69.85, 120.65)),
        ("60 × 90,5 mm", (60, 90.5)),
        ("3x5in", (76.2, 127)),
    ],
)
def test_cards_are_true_to_their_size(size, millimetres):
    (card,) = all_cards(print_cards(deck_of(1), Options(size=size)))
    assert card.box.size == near(millimetres)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_36_poker_cards_take_four_pages(paper):
    pages = pages_of(print_cards(deck_of(36), Options(paper=paper)))
    assert [len(cards_on(page)) for page in pages] == [9, 9, 9, 9]


@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("paper", "bleed"), [("a4", 0), ("letter", 0), ("a4", 3), ("letter", 3)])
def test_four_cards_printed_double_sided_each_have_their_own_back(backs, paper, bleed):
    options = Options(paper=paper, bleed=bleed, backs=backs, back_design="group")
    front_page, back_page = pages_of(print_cards(deck_of(4), options))
    _, _, width, height = page_box(front_page)
    assert width < height
    fronts, rears = cards_on(front_page), cards_on(back_page)
    assert len(fronts) == len(rears) == 4
    for number, front in enumerate(fronts):
        (back,) = [card for card in rears if card.text == f"G{number}x"]
        assert f"T{number}" in front.text
        left, top, right, bottom = back.box
        if backs == "long-edge":
            seen_through = (width - right, top, width - left, bottom)
            up = (-back.up[0], back.up[1])
        else:
            seen_through = (left, height - bottom, right, height - top)
            up = (back.up[0], -back.up[1])
        assert seen_through == near(front.box)
        assert up == front.up


def test_backs_tell_nothing_of_their_fronts_unless_asked():
    _, page = pages_of(print_cards(deck_of(4), Options(backs="long-edge")))
    assert {card.text for card in cards_on(page)} == {"Test"}
    assert len({tuple(rect["non_stroking_color"]) for rect in page.rects}) == 1


@pytest.mark.parametrize("bleed", [0, 3])
def test_an_offset_moves_the_backs_right_and_up_and_leaves_the_fronts(bleed):
    front, back = all_cards(print_cards(deck_of(1), Options(backs="long-edge", bleed=bleed)))
    options = Options(backs="long-edge", bleed=bleed, offset_x=1.5, offset_y=-2)
    same, moved = all_cards(print_cards(deck_of(1), options))
    assert same.box == near(front.box)
    assert (moved.box.left, moved.box.top) == near((back.box.left + 1.5, back.box.top + 2))


def test_a_fold_over_card_joins_its_back_with_no_bleed_between():
    (page,) = pages_of(print_cards(deck_of(1), Options(backs="fold", bleed=2)))
    back, front = cards_on(page)
    assert front.box.size == near((63.5 + 2, 88.9 + 4))
    assert front.box.right - back.box.left == near(2 * 63.5 + 4)
    assert (back.box.top, back.up, back.text) == (near(front.box.top), front.up, "Test")


def test_cut_marks_point_at_the_trim_and_stay_off_the_cards():
    (page,) = pages_of(print_cards(deck_of(1), Options(bleed=3)))
    (card,) = cards_on(page)
    marks = [Box.of(line) for line in page.lines if not any(line["stroking_color"])]
    upright = sorted({round(mark.left, 2) for mark in marks if mark.size[0] == 0})
    level = sorted({round(mark.top, 2) for mark in marks if mark.size[1] == 0})
    assert upright == near([card.box.left + 3, card.box.left + 3 + 63.5])
    assert level == near([card.box.top + 3, card.box.top + 3 + 88.9])
    assert not any(card.box.holds(mark) for mark in marks)
    (bare,) = pages_of(print_cards(deck_of(1), Options(bleed=3, cut_marks=False)))
    assert all(any(line["stroking_color"]) for line in bare.lines)


def test_one_card_a_page_tells_the_print_shop_where_to_trim():
    options = Options(one_per_page=True, bleed=3, backs="long-edge")
    pages = PdfReader(io.BytesIO(print_cards(deck_of(2), options).pdf)).pages
    assert ["T0" in page.extract_text() for page in pages] == [True, False, False, False]
    for page in pages:
        assert [side / MM for side in page.mediabox] == near([0, 0, 69.5, 94.9])
        assert [side / MM for side in page.trimbox] == near([3, 3, 66.5, 91.9])


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["poker", "bridge", "tarot", "95x60", "140x190"])
def test_every_layout_stays_printable_with_a_ruler_or_is_refused(paper, size):
    for bleed, backs in itertools.product([0, 1.5, 10], ["none", "fold"]):
        try:
            options = Options(paper=paper, size=size, bleed=bleed, backs=backs, blanks=9)
            page = pages_of(print_cards(Deck(name="Test"), options))[0]
        except PrintError as error:
            assert (size, backs) == ("140x190", "fold") and "does not fit" in str(error)
            continue
        boxes = [card.box for card in cards_on(page)]
        assert boxes and all(page_box(page).holds(box, inset=4.99) for box in boxes)
        (ruler,) = [box for box in map(Box.of, page.lines) if max(box.size) == near(100)]
        assert page_box(page).holds(ruler, inset=4.5)
        assert not any(box.holds(ruler, inset=-2) for box in boxes)


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"size": "210x297"}, "takes 210 × 297 mm.* does not fit"),
        ({"size": "10x10"}, "from 35 to 300 mm"),
        ({"size": "huge"}, "no card size"),
        ({"bleed": -1}, "from 0 to 10 mm"),
        ({"bleed": float("nan")}, "from 0 to 10 mm"),
        ({"paper": "letter", "backs": "long-edge", "offset_y": 8}, "off the paper"),
        ({"blanks": 2000}, "2,001 cards, and the limit is 2,000"),
    ],
)
def test_a_job_that_cannot_be_printed_is_refused_with_the_reason(choices, reason):
    with pytest.raises(PrintError, match=reason):
        print_cards(deck_of(1), Options(**choices))


def test_continuation_cards_count_towards_the_limit():
    deck = Deck(name="Long", cards=[Card(title="Saga", text="word " * 400, count=1500)])
    with pytest.raises(PrintError, match="limit is 2,000"):
        print_cards(deck, Options())
