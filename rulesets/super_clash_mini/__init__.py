"""Super Clash Mini, by fletchergames."""

from pathlib import Path

from rulesets.engine import CharacterRules, FightRules, Request, Ruleset, Screens, Upgrade
from rulesets.engine.notation import upgrade_dice_in
from rulesets.super_clash_mini import (
    adventures,
    checks,
    clashes,
    creation,
    fighting,
    foe_stats,
    growth,
    health,
    homebrew,
    numbers,
    party,
    powers,
    printing,
    prompts,
    screens,
)
from rulesets.super_clash_mini.sheet import Comic, Options, Sheet
from rulesets.super_clash_mini.tactics import TACTICS

ruleset = Ruleset(
    id="super-clash-mini",
    name=printing.GAME,
    blurb="Three stats, two superpowers and a fistful of dice. Each evening is one issue.",
    credit=printing.CREDIT,
    icon="zap",
    hue=255,
    state=Comic,
    view=growth.seen_comic,
    options=Options,
    actions=[
        creation.create_character,
        creation.type_in,
        creation.random_character,
        checks.check,
        clashes.attack,
        clashes.opposed_check,
        fighting.move,
        fighting.give_advantage,
        health.damage,
        health.heal,
        health.rest,
        powers.propose_power,
        powers.approve_power,
        powers.withdraw_power,
        growth.name_issue,
        growth.end_issue,
        growth.raise_stat,
    ],
    questions=[clashes.defend, health.choose_wound],
    characters=CharacterRules(
        sheet=Sheet,
        derive=numbers.derive,
        vitals=numbers.vitals,
        random=creation.random_hero,
        printed_sheet=printing.printed_sheet,
        gm_reference=printing.gm_reference,
        foes=printing.FOES,
        quick_foe=(creation.QuickFoe, creation.quick_foe),
        foe_stats=foe_stats.read,
        foe_changes=foe_stats.changes,
        harm=["damage", "advantage"],
        edited=health.follow_edit,
    ),
    fights=FightRules(
        initiative=fighting.initiative,
        on_round_end=fighting.redraw_order,
        on_end=fighting.wind_up,
        tactics=TACTICS,
    ),
    party=party.RULES,
    adventures=adventures.RULES,
    things=homebrew.RULES,
    on_night_end=growth.end_night,
    screens=Screens(
        sheet=screens.sheet, board=screens.board, prompt=prompts.prompt, reference=screens.reference
    ),
    upgrades=[Upgrade(table=upgrade_dice_in)],
    ready_to_play=Path(__file__).with_name("ready"),
    demo=[
        *[Request(action="random-character")] * 4,
        *[Request(action="end-issue")] * 2,
        Request(action="name-issue", params={"title": "The Night the Phones Froze"}),
        Request(action="add-foes", params={"name": "3 henchmen"}),
        Request(action="add-foes", params={"name": "Cold Caller"}),
        Request(action="add-foes", params={"name": "Ninja", "hidden": True}),
        Request(action="start-fight"),
    ],
)
