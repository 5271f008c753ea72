from typing import Annotated, Literal

from pydantic import Field

from rulesets.engine import Choice, Dice, Model, Name
from rulesets.engine.conformance import RandomPlayer
from rulesets.engine.conformance.values import Values
from rulesets.engine.offers import Offer
from tests.rulesets.d20_tables import fight


class Inner(Model):
    name: Name
    pair: tuple[int, bool]


class Everything(Model):
    count: int = Field(gt=2, lt=9)
    suit: Literal["hearts", "clubs"]
    inner: Inner | None = None
    scores: dict[Literal["a", "b"], Annotated[int, Field(ge=-3, le=-1)]]
    cards: list[str] = Field(min_length=1, max_length=2)


class Few(Model):
    card: str
    loudly: bool = False


CARDS = [Choice(card, card) for card in "XYZ"]


def test_made_up_parameters_fit_their_model_and_their_choices():
    values = Values(Dice(0), Everything.model_json_schema())
    made = [Everything.model_validate(values.parameters({"cards": CARDS})) for _ in range(200)]
    assert {one.count for one in made} == {3, 4, 5, 6, 7, 8}
    assert {card for one in made for card in one.cards} == {"X", "Y", "Z"}
    assert {one.inner is None for one in made} == {True, False}


def test_few_combinations_are_listed_and_open_ones_are_not():
    values = Values(Dice(0), Few.model_json_schema())
    assert len(values.every_combination({"card": CARDS})) == 3 * 3
    assert values.every_combination({}) is None


def test_the_random_player_plays_a_fight_and_an_onlooker_cannot():
    table, player = fight(real_dice=["p1"]), RandomPlayer(Dice(0))
    assert player.play(table, "onlooker") is None
    assert all(player.play(table) is not None for _ in range(150))
    assert {"attack", "turn", "dice"} <= {event.kind for event in table.log}


def test_an_action_for_several_is_given_that_actions_own_parameters():
    view, player = fight().view("gm"), RandomPlayer(Dice(0))
    offer = Offer(view.ruleset.action_named["for-each"], None)
    made = [player.request(view, offer).params for _ in range(40)]
    assert {"amount" in one["params"] for one in made if one["action"] == "damage"} == {True}
