"""What is carried from one action to the next is what would be worked out afresh."""

from functools import cached_property

from pydantic import BaseModel

from rulesets.engine.copying import draft_of
from rulesets.engine.documents import save_game
from rulesets.engine.game import Condition
from rulesets.engine.registry import get_ruleset
from rulesets.engine.testing import MemoryTable
from rulesets.engine.views import Snapshot
from tests.cast import BRAKKA


def a_fight():
    table = MemoryTable(get_ruleset("d20-basic"))
    table.add("Brakka", BRAKKA, owner="p1")
    table.add("Troll", BRAKKA, npc=True)
    table.do("start-fight")
    return table


def test_views_after_each_action_equal_those_of_a_new_snapshot():
    table = a_fight()

    def check():
        fresh = Snapshot(table.ruleset, table.game)
        for seat in table.game.seats.values():
            assert table.view(seat.id) == fresh.view(seat)

    def troll(**fields):
        table.arrange(lambda play: vars(play.game.characters["Troll"]).update(fields))

    for step in (
        lambda: table.do("damage", "Brakka", amount=2),
        lambda: troll(shown=True),
        lambda: troll(shown=False),
        lambda: table.arrange(
            lambda play: play.game.characters["Brakka"].conditions.append(
                Condition(name="Dazed", until="Troll", turns=3)
            )
        ),
        lambda: troll(name="Ogre"),
        lambda: troll(hidden=True),
        lambda: table.arrange(lambda play: play.game.characters["Brakka"].conditions.clear()),
        lambda: table.arrange(lambda play: play.game.seats.pop("p1")),
    ):
        check()
        step()
    check()


def test_a_draft_equals_its_game_and_shares_nothing_that_can_change():
    table = a_fight()
    draft, before = draft_of(table.game), save_game(table.ruleset, table.game)
    assert draft == table.game and save_game(table.ruleset, draft) == before
    sheet = draft.characters["Brakka"].data
    sheet.items[0].equipped, sheet.scores["str"] = False, 3
    draft.fight.order.clear()
    draft.seats.clear()
    assert save_game(table.ruleset, table.game) == before and table.game.seats


def test_a_draft_works_out_cached_properties_again():
    class State(BaseModel):
        level: int = 1

        @cached_property
        def bonus(self):
            return 2 * self.level

    game = a_fight().game.model_copy(update={"state": State()})
    assert game.state.bonus == 2
    draft = draft_of(game)
    draft.state.level = 5
    assert draft.state.bonus == 10
