"""Bullet Poker, by fletchergames."""

from rulesets.bullet_poker import bot, rounds, screens, view
from rulesets.bullet_poker.state import Options, State
from rulesets.engine import Request, Ruleset, Screens

ruleset = Ruleset(
    id="bullet-poker",
    name="Bullet Poker",
    blurb="One hidden die each. Stand or fold, and keep a straight face.",
    credit="Bullet Poker is by fletchergames.",
    icon="dice-5",
    hue=75,
    players=(2, 10),
    state=State,
    options=Options,
    view=view.view,
    redraw=view.redraw,
    running=view.running,
    dealt_in=view.dealt_in,
    actions=[rounds.start, rounds.stand, rounds.fold, rounds.deal],
    bot=bot.choose,
    screens=Screens(board=screens.board),
    demo=[Request(action="start")],
)
