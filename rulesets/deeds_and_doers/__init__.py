"""The way of playing of Deeds & Doers. It does not carry the published rules."""

from pathlib import Path

from rulesets.deeds_and_doers import (
    adventures,
    chapters,
    deeds,
    doers,
    homebrew,
    party,
    printing,
    screens,
)
from rulesets.deeds_and_doers.sheet import Options, Sheet, Tale, derive, seen_tale, vitals
from rulesets.engine import CharacterRules, Request, Ruleset, Screens, Upgrade
from rulesets.engine.notation import upgrade_dice_in

ruleset = Ruleset(
    id="deeds-and-doers",
    name=printing.GAME,
    blurb="Four answers, a tiny dungeon and a chronicle of deeds. Bring your own rulebook.",
    credit=printing.CREDIT,
    icon="feather",
    hue=60,
    state=Tale,
    view=seen_tale,
    options=Options,
    actions=[
        doers.create_character,
        doers.describe,
        doers.add_belonging,
        doers.drop_belonging,
        doers.give_belonging,
        chapters.set_up,
        chapters.narrate,
        chapters.story,
        chapters.end_chapter,
        deeds.call_deed,
        deeds.dare_deed,
        deeds.roll,
        deeds.add_condition,
        deeds.remove_condition,
    ],
    questions=[deeds.roll_deed, deeds.record_outcome],
    characters=CharacterRules(
        sheet=Sheet,
        derive=derive,
        vitals=vitals,
        random=doers.random_doer,
        printed_sheet=printing.printed_sheet,
        gm_reference=printing.gm_reference,
        foes=doers.DENIZENS,
        quick_foe=(doers.Description, doers.denizen),
    ),
    party=party.RULES,
    adventures=adventures.RULES,
    things=homebrew.RULES,
    screens=Screens(
        sheet=screens.sheet, board=screens.board, prompt=screens.prompt, reference=screens.reference
    ),
    upgrades=[Upgrade(table=upgrade_dice_in)],
    ready_to_play=Path(__file__).with_name("ready"),
    # The demo names no dice: they must come from the GM's own copy of the game.
    demo=[
        Request(
            action="set-up",
            params={
                "inspiration": "fantasy dungeons",
                "where": "a drowned abbey",
                "who": "villagers with no one else to send",
                "why": "to bring back a stolen bell",
            },
        ),
        *[Request(action="random-character")] * 4,
        Request(action="add-foes", params={"name": "Drowned monk"}),
        Request(action="add-foes", params={"name": "Cellar ooze", "hidden": True}),
        Request(
            action="narrate",
            params={
                "text": "At low tide the four came to the abbey gate. The stair beyond had "
                "fallen in, and far below it somebody was ringing their bell."
            },
        ),
    ],
)
