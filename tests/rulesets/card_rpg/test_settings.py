"""A table's own settings and cards hold on screen, on paper and at the end of a night."""

import pytest

from rulesets.card_rpg import ruleset
from rulesets.card_rpg.decks import decks
from rulesets.engine import Refusal

RULES = ruleset.characters
CHANGED = {"easy": 2, "tricky": 4, "hard": 6, "heroic": 11, "small_die": 6, "middling_die": 10}


def test_paper_has_the_tables_targets_beast_dice_and_return_of_cards(table):
    table.hero("trapper")
    table.do("set-options", **CHANGED, cards_return="night")
    options = table.game.options
    sheet = repr(RULES.printed_sheet(table["Hero"], options))
    assert "Easy 2, Tricky 4, Hard 6, Heroic 11" in sheet
    assert "Wolf (d10)" in sheet and "until the night ends" in sheet
    reference = repr(RULES.gm_reference(options))
    assert "Heroic 11" in reference and "d6 if small, d10 if middling" in reference
    assert "Wolf: d10 for Violence" in repr(RULES.hand(table["Hero"], options))
    assert "d6 for a wren, d10 for an eagle" in repr(decks(table.view()))


@pytest.mark.parametrize(("setting", "spent"), [("session", []), ("adventure", ["Frenzy"])])
def test_a_night_is_a_session(table, setting, spent):
    table.hero("berserker")
    table.do("set-options", cards_return=setting)
    table.play("Frenzy")
    table.arrange(ruleset.on_night_end)
    assert (table["Hero"].data.spent, table.effects, table.game.state.scene) == (spent, [], 2)


def test_a_night_that_the_gm_has_wound_up_skips_no_scene(table):
    table.hero("berserker")
    table.play("Frenzy")
    table.do("end-session", title="The bridge")
    table.arrange(ruleset.on_night_end)
    assert (table.game.state.scene, table.game.state.title) == (2, "The bridge")


def test_a_renamed_card_is_one_card_wherever_it_lies(table):
    table.hero("fighter")
    table.do("make-card", name="Frog Ring", note="Cursed.")
    table.do("deal-card", "Hero", card="Frog Ring")
    table.play("Frog Ring")
    table.do("make-card", name="Toad Ring", replaces="Frog Ring", note="Cursed.")
    state, sheet = table.game.state, table["Hero"].data
    assert (
        [one.name for one in state.designs] == [held.name for held in sheet.cards] == ["Toad Ring"]
    )
    assert (sheet.spent, state.notes) == (["Toad Ring"], {"Toad Ring": "Cursed."})


@pytest.mark.parametrize("how", [{"replaces": "Frog Ring"}, {"new": True}])
def test_a_card_does_not_overwrite_another_by_taking_its_name(table, how):
    table.do("make-card", name="Frog Ring")
    table.do("make-card", name="Toad Ring")
    with pytest.raises(Refusal, match="called Toad Ring already"):
        table.do("make-card", name="toad ring", **how)
