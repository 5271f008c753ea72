"""The same steps, taken by a Good player and by an Evil one, look the same to everyone else."""

import pytest

from rulesets.engine.offers import view_as_data
from tests.rulesets.valley_of_evil.scenes import SECOND, THIRD, scene

FOURTH = "QS QD JD QC JC"


def trace(table, steps, watchers):
    """All that the watchers know after each step, down to the count of events."""
    known = []
    for seat, name, params in steps:
        events = (
            table.answer(by=seat, **params)
            if name == "answer"
            else table.do(name, by=seat, **params)
        )
        known.append([event.audience for event in events])
        for watcher in watchers:
            known += [view_as_data(table.view(watcher)), list(table.heard_by(watcher))]
    return known


@pytest.mark.parametrize(
    "steps",
    [
        [("p1", "skip", {}), ("p1", "end-turn", {})],
        [("p1", "suspect", {"target": "p3"}), ("p1", "end-turn", {})],
        [("p1", "attack", {}), ("p2", "answer", {"defend": False})],
        [("p1", "test", {}), ("p2", "answer", {}), ("p1", "end-turn", {})],
        [("p1", "quest", {}), ("p1", "answer", {}), ("p2", "answer", {})],
        [("p1", "pass", {"target": "p2"}), ("p2", "answer", {"accept": False})],
    ],
    ids=lambda steps: steps[0][1],
)
def test_a_hand_of_spades_acts_as_a_good_hand_does(steps):
    good, evil = (
        trace(
            scene(hand, SECOND, THIRD, FOURTH, drawn=drawn, suspect="p2"),
            steps,
            ["p2", "p3", "onlooker"],
        )
        for hand, drawn in [("2H 3H 2D 2C 3C", "KD"), ("2S 3S 4S 5S 6S", "7S")]
    )
    assert good == evil


def test_real_and_pretended_avoidance_look_the_same():
    real, pretended = (
        trace(scene(hand, SECOND, FOURTH, drawn=drawn), [("p1", "avoid", {})], ["p2", "onlooker"])
        for hand, drawn in [("2H 3H 2D 2C 3C", "KS"), ("2S 3H 2D 2C 3C", "KD")]
    )
    assert real == pretended


def test_being_turned_looks_like_any_gift():
    steps = [("p2", "answer", {"accept": True}), ("p2", "answer", {})]
    gift, curse = (
        trace(
            scene("2S 3S 2H 2C 3C", SECOND, THIRD),
            [("p1", "pass", {"target": "p2", "card": card}), *steps],
            ["p3", "onlooker"],
        )
        for card in ("2H", "2S")
    )
    assert gift == curse


@pytest.mark.parametrize(
    "answers", [[{"defend": False}], [{}, {"keep": False}, {}]], ids=["falls", "survives"]
)
def test_the_host_cannot_tell_the_side_of_a_victim_even_the_last_evil_one(answers):
    steps = [("p1", "attack", {}), *(("p2", "answer", one) for one in answers)]
    good, evil = (
        trace(scene(THIRD, *hands, deck="KS KC KH", suspect="p2"), steps, ["p1", "onlooker"])
        for hands in [
            (SECOND, FOURTH, "8H 9H 8D 9D 8C"),
            ("2S 3S 4D 4C 5C", "10H QD JD QC JC", "8H 9H 8D 9D 8C"),
        ]
    )
    assert good == evil
