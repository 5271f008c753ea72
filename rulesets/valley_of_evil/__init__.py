"""In the Valley of Evil, by fletchergames."""

from rulesets.engine import Request, Ruleset, Screens
from rulesets.valley_of_evil import (
    bot,
    endings,
    passing,
    quests,
    redraw,
    screens,
    suspicion,
    turns,
    view,
    violence,
)
from rulesets.valley_of_evil.state import State

ruleset = Ruleset(
    id="valley-of-evil",
    name="In the Valley of Evil",
    blurb="Five cards each, and one of you holds a Spade. Find out who before it spreads.",
    credit="In the Valley of Evil is by fletchergames.",
    icon="spade",
    hue=305,
    players=(3, 7),
    state=State,
    view=view.view,
    redraw=redraw.redraw,
    running=view.running,
    dealt_in=view.dealt_in,
    actions=[
        turns.start,
        turns.avoid,
        passing.pass_card,
        suspicion.suspect,
        suspicion.put_to_test,
        violence.attack,
        quests.quest,
        turns.skip,
        turns.end_turn,
        violence.strike,
        endings.agree_draw,
    ],
    questions=[
        passing.reply,
        passing.discard,
        suspicion.hide,
        violence.defend,
        violence.replace,
        quests.pledge,
    ],
    bot=bot.choose,
    screens=Screens(board=screens.board, prompt=screens.prompt),
    demo=[Request(action="start")],
)
