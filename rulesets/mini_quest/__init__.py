"""mini-quest, by fletchergames. The name is always in lower case."""

from rulesets.engine import Request, Ruleset, Screens
from rulesets.mini_quest import chests, exploring, fighting, gear, printing, runs, screens, view
from rulesets.mini_quest.state import Options, State

ruleset = Ruleset(
    id="mini-quest",
    name=printing.GAME,
    blurb="One adventurer, one die, six floors. Know when to leave.",
    credit=printing.CREDIT,
    icon="door-open",
    hue=165,
    players=(1, 1),
    state=State,
    options=Options,
    view=view.view,
    running=view.running,
    actions=[
        runs.start,
        runs.restart,
        exploring.step,
        exploring.open_door,
        exploring.go,
        exploring.rest,
        fighting.attack,
        fighting.end_turn,
        fighting.auto_fight,
        fighting.retreat,
        chests.open_chest,
        gear.equip,
        gear.unequip,
        gear.drop,
        gear.take,
        runs.descend,
        runs.leave,
        runs.give_up,
    ],
    screens=Screens(board=screens.board, reference=screens.reference),
    printables={"Chart, character sheet and grid": printing.play_sheet},
    demo=[Request(action="start", params={"short_game": True})],
)
