"""The built-in role-playing games and the starting game files, each by one name."""

from functools import cache

from rulesets.engine.game_files import STARTERS, compile_game, starter
from rulesets.engine.registry import all_rulesets, get_ruleset
from tests.cast import Member

RPGS = [*(one.id for one in all_rulesets() if one.is_rpg), *STARTERS]


@cache
def ruleset_named(game):
    """With no database."""
    return compile_game(starter(game), game) if game in STARTERS else get_ruleset(game)


def ruleset_for(member, game):
    """A game file becomes one of the member's own games."""
    if game in STARTERS:
        game = member.call("POST", "/rulesets", starter(game).encode())["id"]
    return get_ruleset(game)


def gm_of(game):
    gm = Member("GM")
    gm.table = gm.call("POST", "/tables", {"name": "Keep", "ruleset": ruleset_for(gm, game).id})[
        "id"
    ]
    return gm
