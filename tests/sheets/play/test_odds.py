from collections import Counter
from itertools import product
from urllib.parse import urlencode

import pytest


def ask(cast, expression):
    return cast.guest.api("GET", f"/odds?{urlencode({'expression': expression})}")


def drawn(cast, expression):
    return cast.guest.browser.get(f"/tables/{cast.table}/odds/", {"expression": expression})


def test_the_bars_are_those_of_counting_every_throw(cast):
    counts = Counter(sum(sorted(throw)[1:]) - 2 for throw in product(range(1, 7), repeat=4))
    bars = ask(cast, "4D6k3 - 2").json()["bars"]
    chances = {total: count / 6**4 for total, count in counts.items()}
    assert {bar["low"]: bar["chance"] for bar in bars} == pytest.approx(chances)
    assert bars[-2]["at_least"] == pytest.approx(chances[15] + chances[16])


@pytest.mark.parametrize(
    ("expression", "mean"),
    [("7", "7"), ("4dF", "0"), ("d4-10", "−7.5"), ("d6!", "4.2"), ("d%", "50.5"), ("20d10", "110")],
)
def test_any_expression_is_drawn_with_its_average(cast, expression, mean):
    assert f"average {mean}<" in drawn(cast, expression).text


@pytest.mark.parametrize("expression", ["2d", "<b>", "d6" * 500, "1000d1000k500"], ids=range(4))
def test_what_cannot_be_drawn_gets_the_reason_in_place_of_a_chart(cast, expression):
    refusal, page = ask(cast, expression), drawn(cast, expression)
    assert (refusal.status_code, page.status_code) == (422, 200)
    assert page.text.strip().startswith("<small>")
    assert "<b>" not in page.text
