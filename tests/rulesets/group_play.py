"""Plays a group microgame to its end, at random or by bots."""

from rulesets.engine import Dice, Play, Request
from rulesets.engine.offers import offers, prompt_parameters
from rulesets.engine.real_dice import Cup, Replay
from rulesets.engine.testing import MemoryTable, usual_seats

LONGEST_GAME = 5000  # moves


class InPlaceTable(MemoryTable):
    """Runs the same rules on the game itself, without copying, storing or logging it."""

    def send(self, request, by):
        game, action = self.game, self.ruleset.action_named[request.action]
        seat, chance = game.seats[by], Replay(self.dice)
        play = Play(
            self.ruleset, game, seat, cup=Cup(self.dice, seat), chance=chance, ids=self.dice
        )
        params = {"params": action.params(**request.params)} if action.takes_params else {}
        action.apply(play, **params)
        return play.events


def started(ruleset, players, seed=0, *, kind=MemoryTable, **options):
    table = kind(ruleset, usual_seats(ruleset, players), seed)
    table.do("start", by="p1", **options)
    return table


def at_random(view, dice):
    """Any action on offer with even odds, then any of its choices. It proposes no draw."""
    on_offer = [offer for offer in offers(view) if offer.action.name != "agree-draw"]
    assert on_offer, f"{view.seat.id} must move, and has no legal move"
    offer = dice.choice(on_offer)
    choices = dict(offer.choices(view))
    if offer.action.name == "answer":
        choices |= prompt_parameters(view, view.prompts[0])[1]
    params = {name: dice.choice(options).value for name, options in choices.items()}
    return Request(action=offer.action.name, params=params)


def to_move(table):
    """The seats that the table waits for."""
    return [prompt.seat for prompt in table.game.prompts] or [_active(table)]


def _active(table):
    active = table.game.state.active
    return getattr(active, "id", active)


def play_out(table, bots=(), after_each=lambda table: None):
    """Seats in `bots` use the ruleset's bot, and the others play at random."""
    dice = Dice(table.dice.below(2**32))
    for _ in range(LONGEST_GAME):
        if table.game.state.phase == "over":
            return table
        seat = dice.choice(to_move(table))
        choose = table.ruleset.bot if seat in bots else at_random
        table.send(choose(table.view(seat), dice), seat)
        after_each(table)
    raise AssertionError("The game does not end.")


def player_counts(ruleset, games):
    """A seed and a number of players for each game, going through every number in turn."""
    fewest, most = ruleset.players
    return [(seed, fewest + seed % (most - fewest + 1)) for seed in range(games)]


def win_rate(ruleset, games, *, bot):
    """The share of games that the first seat wins, against opponents who play at random."""
    tables = (
        play_out(started(ruleset, players, seed), ["p1"] if bot else [])
        for seed, players in player_counts(ruleset, games)
    )
    return sum(table.game.state.tally.scores["p1"].wins for table in tables) / games
