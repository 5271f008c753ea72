"""The file's rolls and buttons: a player's own, and those that the GM calls for."""

from typing import Any, NamedTuple

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action, question
from rulesets.engine.events import Tone, only
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyCharacter, Prompt
from rulesets.engine.game_files import changing
from rulesets.engine.game_files.attempts import Attempt, attempt, dice_names, roll_dice
from rulesets.engine.game_files.changing import key_of
from rulesets.engine.game_files.evaluating import Scope, work_out
from rulesets.engine.game_files.harm import state_of, tell_state
from rulesets.engine.game_files.rulebook import Rulebook, book_of
from rulesets.engine.game_files.schema import Band, Button, RollSpec
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, against_rules
from rulesets.engine.rpg.party import call_on, callable_party, nobody_to_call
from rulesets.engine.sums import add_up
from rulesets.engine.thing_rules import Edge
from rulesets.engine.views import AnyCharacterView, AnyView

TONES: dict[str, Tone] = {"critical": "good", "success": "good", "partial": "", "failure": "bad"}


def stats_of(book: Rulebook, keys: list[str], sheet: Any) -> dict[str, str]:
    """The label of each number that can be picked, by its name in a scope."""
    stats: dict[str, str] = {}
    for key in keys:
        if book.fields[key].type == "ratings":
            stats |= {f"{key}={name.casefold()}": name for name in getattr(sheet, key, ())}
        else:
            stats[key] = book.labels[key]
    return stats


def usual_difficulty(roll: RollSpec) -> int:
    return next(iter(roll.difficulties.values()), 0) if roll.usual is None else roll.usual


class Try(NamedTuple):
    """One roll, with all that its roller has picked."""

    key: str
    stat: str | None = None
    plus: str | None = None
    difficulty: int | None = None
    modifier: int = 0
    edge: Edge | None = None

    def given(self, book: Rulebook, scope: Scope) -> dict[str, int]:
        usual = usual_difficulty(book.file.rolls[self.key])
        return {
            "stat": scope.get(self.stat or "", 0),
            "plus": scope.get(self.plus or "", 0),
            "difficulty": usual if self.difficulty is None else self.difficulty,
        }

    def attempt(self, book: Rulebook, scope: Scope) -> Attempt:
        gear = scope.get("+rolls", 0) + scope.get(f"+rolls.{self.key}", 0)
        picked = {"stat": self.stat, "plus": self.plus}
        return attempt(
            book,
            book.file.rolls[self.key],
            {**scope, **self.given(book, scope)},
            add_up([("bonuses", gear), ("situation", self.modifier)]),
            self.edge,
            dice_names(book, scope, **picked),
            **{word: _label(book, name) for word, name in picked.items() if name},
        )

    def label(self, book: Rulebook) -> str:
        roll = book.file.rolls[self.key]
        shown = [self.stat if len(roll.stats) > 1 or "=" in (self.stat or "") else None, self.plus]
        picks = " + ".join(_label(book, name) for name in shown if name)
        return f"{roll.label} ({picks})" if picks else roll.label


def _label(book: Rulebook, name: str) -> str:
    return book.labels.get(name) or name.partition("=")[2].capitalize()


def pick(stats: dict[str, str], given: str | None, field: str = "stat") -> str | None:
    if given:
        return key_of("number", given, stats, field)
    if len(stats) > 1 and field == "stat":
        raise Malformed(f"Choose one of: {', '.join(stats.values())}.", field=field)
    return next(iter(stats), None) if field == "stat" else None


def try_named(book: Rulebook, name: str, **more: Any) -> Try:
    """For a name such as "save.might"."""
    key, _, stat = name.partition(".")
    plain = [one for one in book.file.rolls[key].stats if book.fields[one].type != "ratings"]
    return Try(key, stat or next(iter(plain), None), **more)


def with_best(book: Rulebook, tried: Try, sheet: Any, scope: Scope) -> Try:
    """Where the GM cannot name the number, as with ratings, the roller's highest stands in."""
    if tried.stat:
        return tried
    stats = stats_of(book, book.file.rolls[tried.key].stats, sheet)
    return tried._replace(stat=max(stats, key=scope.__getitem__, default=None))


def make(play: AnyPlay, actor: AnyCharacter, tried: Try, secret: bool = False) -> list[Band]:
    book = book_of(play)
    spec, scope = book.file.rolls[tried.key], book.scope(actor.data, actor.held)
    before, made, label = (
        state_of(book, actor, scope),
        tried.attempt(book, scope),
        tried.label(book),
    )
    roll = roll_dice(play, actor, made.dice, label, made.bonus, secret)
    bands, rolls = made.results(roll), [roll]
    told = [f"Needs {made.aim}." if made.aim else "", *(band.text for band in bands)]
    given = {**tried.given(book, scope), "total": roll.total, "modifier": tried.modifier}
    picked = {word: name for word, name in (("stat", tried.stat), ("plus", tried.plus)) if name}
    for changes in (spec.set, *(band.set for band in bands)):
        said, thrown = changing.apply(play, actor, changes, given, picked, secret)
        told, rolls = [*told, *(f"{one}." for one in said)], rolls + thrown
    names = [band.name for band in bands]
    outcome = next((band.outcome for band in bands if not band.also), None)
    play.say(
        "check",
        f"{actor.name} {'makes the' if _says_roll(label) else 'rolls'} {label}"
        f"{f' with {tried.edge}' if tried.edge else ''}"
        f"{', in secret' if secret else ''}: {', '.join(names) or roll.total}".rstrip(".")
        + ("" if names and names[-1][-1] in "!?" else "."),
        about=[actor],
        rolls=rolls,
        detail=" ".join(filter(None, told)),
        tone=TONES[outcome] if outcome else "",
        data={"success": outcome and outcome != "failure", "results": names},
        to=only(play.seat.id, gm=True) if secret else None,
    )
    tell_state(play, actor, before)
    return bands


def _says_roll(label: str) -> bool:
    """Nobody "rolls Action roll"."""
    return "roll" in label.lower().replace(",", " ").split()[1:]


def unmet(book: Rulebook, spec: RollSpec | Button, scope: Scope, stat: str | None) -> Reason:
    if not spec.needs or work_out(spec.needs, {**scope, "stat": scope.get(stat or "", 0)}):
        return None
    return against_rules(f"{spec.label} needs {book.in_words(spec.needs)}.")


def unable(actor: AnyCharacterView) -> Reason:
    """Who is only down may roll: many games have them roll to get up."""
    if actor.unfinished:
        return f"{actor.name} is still being made."
    return against_rules(f"{actor.name} is {actor.health}.") if actor.defeated else None


class Picks(Model):
    stat: str | None = Field(None, description="The number to roll with, if there are several.")
    plus: str | None = Field(None, title="Second pick")
    modifier: int = Field(0, ge=-100, le=100, description="For the situation.")
    edge: Edge | None = Field(None, title="Advantage")


class Check(Picks):
    roll: str = Field(description="Such as save, or save.might.")
    difficulty: int | None = Field(None, ge=-1000, le=1000)
    secret: bool = False


def _picks(book: Rulebook, rolls: list[RollSpec], sheet: Any) -> Choices:
    stats = stats_of(book, [key for one in rolls for key in one.stats], sheet)
    seconds = stats_of(book, [key for one in rolls for key in one.plus], sheet)
    return {
        "stat": [Choice(*one) for one in stats.items()],
        "plus": [Choice(*one) for one in seconds.items()],
    }


def _check_choices(view: AnyView, actor: AnyCharacterView) -> Choices:
    book = book_of(view)
    rolls = [Choice(*one) for one in book.roll_labels.items()]
    return {"roll": rolls, **_picks(book, list(book.file.rolls.values()), actor.data)}


@action("check", "Make a roll", when=lambda view, actor: unable(actor), choices=_check_choices)
def check(play: AnyPlay, actor: AnyCharacter, params: Check) -> None:
    book = book_of(play)
    known = {key: one.label for key, one in book.file.rolls.items()} | book.roll_labels
    key, _, named = key_of("roll", params.roll, known, "roll").partition(".")
    spec = book.file.rolls[key]
    stat = pick(stats_of(book, spec.stats, actor.data), named or params.stat)
    plus = pick(stats_of(book, spec.plus, actor.data), params.plus, "plus")
    play.check(unmet(book, spec, book.scope(actor.data, actor.held), stat), actor)
    tried = Try(key, stat, plus, params.difficulty, params.modifier, params.edge)
    make(play, actor, tried, params.secret)


class Call(Model):
    roll: str
    difficulty: int | None = Field(None, ge=-1000, le=1000)
    who: list[str] | None = Field(None, max_length=100, title="Only these")


class PlainCall(Model):
    """For a game with no difficulties, whose form should not ask for one."""

    roll: str
    who: list[str] | None = Field(None, max_length=100, title="Only these")


def _call_choices(view: AnyView, actor: None) -> Choices:
    book = book_of(view)
    rolls = [
        one
        for one in book.roll_labels.items()
        if book.file.rolls[one[0].split(".")[0]].by != "foes"
    ]
    named = {n: word for one in book.file.rolls.values() for word, n in one.difficulties.items()}
    return {
        "roll": [Choice(*one) for one in rolls or book.roll_labels.items()],
        **(
            {"difficulty": [Choice(n, f"{word} {n}") for n, word in named.items()]} if named else {}
        ),
        **callable_party(view),
    }


@action("call-check", "Ask for a roll", who="gm", when=nobody_to_call, choices=_call_choices)
def call_check(play: AnyPlay, params: Call) -> None:
    book, difficulty = book_of(play), getattr(params, "difficulty", None)
    name = key_of("roll", params.roll, book.roll_labels, "roll")
    data = {"roll": name, "difficulty": difficulty}
    words = called_for(book, name, difficulty)
    call_on(
        play, params.who, "check", f"{'make the' if _says_roll(words) else 'roll'} {words}", data
    )


def called_for(book: Rulebook, name: str, difficulty: int | None) -> str:
    named = {n: word for word, n in book.file.rolls[name.split(".")[0]].difficulties.items()}
    if difficulty is None or not named:
        return book.roll_labels[name]
    return f"{book.roll_labels[name]}, {named.get(difficulty, 'difficulty')} {difficulty}"


class Reply(Picks):
    decline: bool = False


def _reply_choices(view: AnyView, asked: Any) -> Choices:
    book, roller = book_of(view), view.characters[asked.character]
    return _picks(book, [book.file.rolls[asked.data["roll"].split(".")[0]]], roller.data)


@question("check", choices=_reply_choices)
def called_check(play: AnyPlay, prompt: Prompt, params: Reply) -> None:
    book, actor = book_of(play), play.game.characters[prompt.character or ""]
    scope = book.scope(actor.data, actor.held)
    if params.decline or actor.data.unfinished or state_of(book, actor, scope) == "out":
        play.say("call", f"{actor.name} does not roll.", about=[actor], tone="quiet")
        return
    tried = try_named(book, prompt.data["roll"], difficulty=prompt.data["difficulty"])
    spec = book.file.rolls[tried.key]
    if params.stat and not tried.stat:
        tried = tried._replace(stat=pick(stats_of(book, spec.stats, actor.data), params.stat))
    plus = pick(stats_of(book, spec.plus, actor.data), params.plus, "plus")
    tried = tried._replace(plus=plus, modifier=params.modifier, edge=params.edge)
    make(play, actor, with_best(book, tried, actor.data, scope))
