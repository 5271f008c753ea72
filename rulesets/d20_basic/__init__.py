"""d20 Basic, by fletchergames."""

from rulesets.d20_basic import (
    checks,
    creation,
    fighting,
    gear,
    growth,
    health,
    numbers,
    party,
    printing,
    screens,
)
from rulesets.d20_basic.sheet import Options, Sheet
from rulesets.d20_basic.tactics import TACTICS
from rulesets.engine import (
    CharacterRules,
    FightRules,
    Foe,
    Request,
    Ruleset,
    Screens,
    no_state,
    read_data,
)

ruleset = Ruleset(
    id="d20-basic",
    name="d20 Basic",
    blurb="Six scores, a sword and a d20: dungeon fantasy cut to the bone.",
    credit="d20 Basic is by fletchergames, released under the Open Game License.",
    rank=10,
    icon="swords",
    hue=28,
    view=no_state,
    options=Options,
    actions=[
        creation.create_character,
        creation.place_scores,
        creation.finish_character,
        checks.check,
        checks.opposed_check,
        fighting.attack,
        fighting.help_dying,
        fighting.move,
        fighting.drink_potion,
        fighting.give_potion,
        health.damage,
        health.heal,
        health.rest,
        health.dying_round,
        growth.level_up,
        *gear.ACTIONS,
    ],
    questions=[health.still_dying],
    characters=CharacterRules(
        sheet=Sheet,
        derive=numbers.derive,
        vitals=numbers.vitals,
        random=creation.random_character,
        printed_sheet=printing.printed_sheet,
        gm_reference=printing.gm_reference,
        foes=[Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]],
        quick_foe=(creation.QuickFoe, creation.quick_foe),
        harm=["hp", "stable"],
        edited=growth.follow_edit,
    ),
    fights=FightRules(
        initiative=fighting.initiative,
        on_turn_start=health.roll_dying,
        on_end=health.may_end_fight,
        tactics=TACTICS,
    ),
    party=party.RULES,
    screens=Screens(
        sheet=screens.sheet, board=screens.board, prompt=party.prompt, reference=screens.reference
    ),
    demo=[
        *[Request(action="random-character")] * 4,
        Request(action="level-up"),
        Request(action="add-foes", params={"name": "3 goblins"}),
        Request(action="add-foes", params={"name": "Orc"}),
        Request(action="add-foes", params={"name": "Goblin archer", "hidden": True}),
        Request(action="start-fight"),
    ],
)
