"""One game, played at random, with every promise checked along the way."""

from dataclasses import replace

from rulesets.engine.conformance import secrecy, storage, surfaces
from rulesets.engine.conformance.moves import Move
from rulesets.engine.conformance.player import TRIES, RandomPlayer
from rulesets.engine.conformance.report import Broken, Report
from rulesets.engine.conformance.values import Values
from rulesets.engine.dice import Dice
from rulesets.engine.documents import save_game
from rulesets.engine.game import Request, Seat
from rulesets.engine.offers import Offer, schema
from rulesets.engine.perform import Outcome
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, Refusal, validated
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.testing import MemoryTable, usual_seats
from rulesets.engine.views import AnyView, Snapshot

MOST_PLAYERS = 7


def set_table(ruleset: Ruleset, seed: int) -> Snapshot:
    """Seats, options and, in an RPG, a cast. In every other game some seats use real dice."""
    dice, (fewest, most) = Dice(seed), ruleset.players
    players = 2 if ruleset.is_rpg else dice.choice(range(fewest, max(fewest, MOST_PLAYERS) + 1))
    seats = usual_seats(ruleset, min(players, most))
    if ruleset.is_rpg and seed % 2:
        seats = [replace(seat, real_dice=seat.id == "p1" or not dice.below(2)) for seat in seats]
    table = MemoryTable(ruleset, seats, seed)

    def prepare(play: AnyPlay) -> None:
        options = Values(dice, schema(ruleset.options, {})).parameters({})
        try:
            play.game.options = validated(ruleset.options, options)
        except Malformed:
            play.game.options = ruleset.options()
        if rules := ruleset.characters:
            for seat in play.game.players:
                play.add_character(*rules.random(dice), owner=seat.id)
            for hidden in (False, False, True):
                name, sheet = rules.random(dice)
                if rules.foes:
                    foe = dice.choice(rules.foes)
                    name, sheet = foe.name, validated(rules.sheet, foe.data)
                play.add_character(name, sheet, npc=True, hidden=hidden, minor=not dice.below(3))

    table.arrange(prepare)
    return table.snapshot


class Trial:
    def __init__(self, ruleset: Ruleset, seed: int, report: Report) -> None:
        self._report = report
        self._seed = seed
        self._dice = Dice(seed)
        self._player = RandomPlayer(self._dice)
        self.now = set_table(ruleset, seed)
        self.moves: list[Move] = []
        self.makes_secrets = False
        self.redraws = False

    def step(self) -> bool:
        """Try one offer of one seat. False means that nobody can do anything."""
        before, report = self.now, self._report
        report.where = f"Seed {self._seed}, before move {len(self.moves) + 1}"
        image = save_game(before.ruleset, before.game)
        for seat in self._dice.shuffled(list(before.game.seats.values())):
            view = before.view(seat)
            if offer := self._player.choose(view, report.taken + report.refused):
                break
        else:
            return False
        watching = self._watching(seat)
        watcher = secrecy.Watcher(report, before, watching, self._dice)
        self.redraws |= watcher.redrawn
        with report.checking("screens"):
            watcher.compare_views()
            self._build_screens(before.view(self._dice.choice([seat, watching])))
        with report.checking("screens"):
            storage.untouched(before, image, "Looking at the game changes it.")
        with report.checking("refusals"):
            self._blunder(view, watcher)
            storage.untouched(before, image, "A refused action changes the game.")
        with report.checking("offers"):
            if made := self._take(view, offer, watcher):
                self._check(*made, watcher)
        return True

    def _watching(self, mover: Seat) -> Seat:
        kept_in_the_dark = [
            seat
            for seat in self.now.game.seats.values()
            if not seat.is_gm or not self._dice.below(4)
        ]
        if not mover.is_gm and self._dice.below(2):
            return mover
        return self._dice.choice(kept_in_the_dark)

    def _build_screens(self, view: AnyView) -> None:
        surfaces.screens(
            view, surfaces.any_look(view, self._dice), surfaces.some_sheets(view, self._dice)
        )
        if len(self.moves) % 5 == 0:
            surfaces.builds_for_the_api(view)

    def _move(self, view: AnyView, request: Request) -> Move:
        move = Move(view.seat.id, request, self._dice.below(2**32))
        self._report.where = f"Seed {self._seed}, move {len(self.moves) + 1}: {move}"
        return move

    def _blunder(self, view: AnyView, watcher: secrecy.Watcher) -> None:
        """Send any action, on offer or not, with no regard for its choices. It must not crash."""
        action = self._dice.choice(list(view.ruleset.action_named.values()))
        actor = self._dice.choice([None, *view.mine, *view.mine, *view.characters.values()])
        values = Values(self._dice, schema(action.params, {}), [*view.characters, *view.seats])
        request = Request(
            action=action.name,
            actor=actor.id if actor else None,
            params=values.parameters({}),
            override=view.seat.is_gm and bool(self._dice.below(2)),
        )
        move = self._move(view, request)
        try:
            move.make(self.now)
        except Refusal as refusal:
            if not str(refusal).strip():
                raise Broken(f"{action.name} is refused with no reason.") from None
            watcher.compare_refusal(move, refusal)

    def _take(
        self, view: AnyView, offer: Offer, watcher: secrecy.Watcher
    ) -> tuple[Move, Outcome] | None:
        bot = view.ruleset.bot
        if bot and self._dice.below(2) and (request := bot(view, self._dice)):
            move = self._move(view, request)
            try:
                return move, move.make(self.now)
            except Refusal as refusal:
                raise Broken(f"The bot's {request.action} is refused.", str(refusal)) from None
        listed = self._player.every_request(view, offer)
        reason = "It has a required parameter with no choices."
        for request in listed or [self._player.request(view, offer) for _ in range(TRIES)]:
            move = self._move(view, request)
            try:
                return move, move.make(self.now)
            except Refusal as refusal:
                reason = str(refusal)
                watcher.compare_refusal(move, refusal)
        self._report.refused[offer.action.name] += 1
        # The engine itself refuses what already waits for dice, and what would pass a limit.
        excused = self.now.game.suspended or reason.startswith("That would go past a limit")
        if listed is not None and not excused:
            raise Broken(f"{offer.action.name} is on offer, but no choice of it works.", reason)
        return None

    def _check(self, move: Move, outcome: Outcome, watcher: secrecy.Watcher) -> None:
        before, report, ruleset = self.now, self._report, self.now.ruleset
        self.now = outcome.snapshot
        self.moves.append(move)
        report.taken[move.request.action] += 1
        if len(self.moves) % 3 == 1:
            with report.checking("seed"):
                storage.repeats(before, move, outcome)
        with report.checking("json"):
            storage.survives_json(outcome)
        with report.checking("restore"):
            storage.undoes_and_redoes(before, move, outcome)
        if storage.can_be_typed(before, move, outcome):
            with report.checking("real-dice"):
                storage.same_with_real_dice(before, move, outcome)
        for key in outcome.changes.keys() & self.now.game.characters.keys():
            with report.checking("screens"):
                surfaces.prints_and_travels(ruleset, self.now.game.characters[key])
        if ruleset.is_rpg:
            with report.checking("secret-events"):
                secrecy.keeps_foes_secret(before, move, outcome)
        watcher.compare_outcome(move, outcome)
        self.makes_secrets |= watcher.compare_luck(move, outcome)
