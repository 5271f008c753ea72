import pytest

from sheets.decks.printing.calibration import print_calibration
from sheets.decks.printing.options import Options
from tests.sheets.decks.printing.paper import Box, page_box, pages_of


def middle(box):
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2


def test_the_scales_read_zero_behind_the_cross_and_the_target_follows_the_offset():
    front, back = pages_of(print_calibration(Options(backs="short-edge", offset_x=2, offset_y=1)))
    x, y = middle(page_box(front))
    cross = [Box.of(line) for line in front.lines if line["linewidth"] == 1]
    assert [middle(arm) for arm in cross] == [pytest.approx((x, y), abs=0.01)] * 2
    fives = [middle(Box.of(word)) for word in back.extract_words() if word["text"] == "5"]
    assert any(at == pytest.approx(x + 5, abs=0.3) for at, _ in fives)
    assert any(at == pytest.approx(y - 5, abs=0.3) for _, at in fives)
    assert middle(Box.of(back.curves[0])) == pytest.approx((x + 2, y - 1), abs=0.01)
