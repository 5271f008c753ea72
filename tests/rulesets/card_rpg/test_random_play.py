"""Random play that, unlike the conformance suite's, spends most of its moves on cards."""

import pytest

from rulesets.card_rpg.cards import AFFLICTIONS, HOUSE_CARDS, POWERS
from rulesets.card_rpg.skills import SKILLS
from rulesets.engine import Dice, Refusal, Request
from rulesets.engine.offers import view_as_data


def random_request(table, dice):
    game = table.game
    everyone = list(game.characters)
    actor = dice.choice([one for one in game.characters.values() if not one.npc])
    face = dice.choice([held.face for held in actor.data.owned])
    target = dice.choice([None, None, *everyone])
    foe = dice.choice([one.id for one in game.characters.values() if one.npc])
    prompt = dice.choice([one.id for one in game.prompts] or ["none"])
    played = {"card": face.name, "target": target, "choice": dice.choice(["", *face.choices])}
    name, who, params = dice.choice(
        [
            *[("play-card", actor.id, played)] * 6,
            *[("check", actor.id, {"skill": dice.choice(face.rescues or SKILLS), "target": foe})]
            * 2,
            *[("answer", None, {"prompt": prompt})] * 2,
            ("answer", None, {"prompt": prompt, "outcome": dice.choice(["resisted", "declined"])}),
            ("attack", actor.id, {"target": foe, "using": dice.choice([None, "giant", "animal"])}),
            ("call-check", None, {"skill": dice.choice(SKILLS), "target": dice.choice([5, foe])}),
            ("deal-card", actor.id, {"card": dice.choice([*POWERS, *HOUSE_CARDS])}),
            ("afflict", dice.choice(everyone), {"kind": dice.choice(AFFLICTIONS)}),
            ("take-card", actor.id, {"card": face.name}),
            ("give-card", actor.id, {"card": face.name, "target": target}),
            ("mark", foe, {"hidden": dice.below(3) == 0}),
            ("archive", dice.choice(everyone), {}),
            (dice.choice(["dismiss", "follow-lead", "heal"]), actor.id, {}),
            (dice.choice(["end-scene", "end-adventure", "pass-time"]), None, {}),
        ]
    )
    return Request(action=name, actor=who, params=params, override=dice.below(4) == 0)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.soak) for n in range(2, 26))]
)
def test_any_play_works_or_is_refused_and_leaves_nothing_dangling(table, seed):
    dice = table.dice = Dice(seed)
    for _ in range(400):
        while len(table.game.party) < 4:
            table.do("random-character", by="p1")
        if sum(one.npc for one in table.game.characters.values()) < 2:
            table.do("add-foes", name="2 dragons")
        try:
            table.send(random_request(table, dice), "gm")
        except Refusal as refusal:
            assert "past a limit" not in str(refusal)
        state, here = table.game.state, {None, *table.game.characters}
        assert {key for one in state.effects for key in (one.by, one.on)} <= here
        assert {*state.rolls, *state.acted} <= here
    assert view_as_data(table.view("p1"))["state"]["scene"] == state.scene
