"""Damage and healing."""

from pydantic import Field

from rulesets.engine.actions import Reason, action
from rulesets.engine.amounts import Amount
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import changing, checks, harm
from rulesets.engine.game_files.rulebook import book_of
from rulesets.engine.game_files.schema import MOST
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import against_rules
from rulesets.engine.views import AnyCharacterView, AnyView


def wound(play: AnyPlay, target: AnyCharacter, amount: int, through_armor: bool = False) -> None:
    book = book_of(play)
    rules, scope = book.file.harm, book.scope(target.data, target.held)
    assert rules is not None
    before, blow = harm.state_of(book, target, scope), harm.blow(book, scope, amount, through_armor)
    harm.land(book, target.data, scope, blow.changes)
    told = [
        f"{book.labels[key]} {scope[key]} → {scope[key] + n}" for key, n in blow.changes.items()
    ]
    # What got through would tell a secret foe's armor.
    shown = amount - blow.blocked if target.numbers_are_open else amount
    play.say(
        "damage",
        f"{target.name} takes {shown} damage.",
        about=[target],
        detail=", ".join([*([f"Armor stops {blow.blocked}"] if blow.blocked else []), *told]),
        tone="good" if target.is_foe else "bad",
        data={"amount": amount - blow.blocked},
    )
    if rules.save and blow.overflowed and harm.state_of(book, target) == "up":
        bands = checks.make(play, target, checks.try_named(book, rules.save))
        before = harm.state_of(book, target)
        target.data.felled = any(one.outcome == "failure" and not one.also for one in bands)
    harm.tell_state(play, target, before)


def mend(play: AnyPlay, target: AnyCharacter, amount: int) -> None:
    """Only the first field heals so. What overflowed comes back as the file's buttons say."""
    book = book_of(play)
    key, scope = book.takes[0], book.scope(target.data, target.held)
    before = harm.state_of(book, target, scope)
    step = -amount if book.fields[key].type == "track" else amount
    detail = changing.put(book, target, key, scope[key] + step)
    target.data.felled = target.data.felled and not amount
    play.say("heal", f"{target.name} is healed.", about=[target], detail=detail, tone="good")
    harm.tell_state(play, target, before)


class Healing(Model):
    amount: Amount = Field(ge=0, le=MOST)


class Damage(Healing):
    ignore_armor: bool = False


@action("damage", "Take damage")
def damage(play: AnyPlay, actor: AnyCharacter, params: Damage) -> None:
    wound(play, actor, params.amount, params.ignore_armor)


def _past_healing(view: AnyView, actor: AnyCharacterView) -> Reason:
    gone = actor.defeated and not actor.is_foe
    return against_rules(f"{actor.name} is {actor.health}.") if gone else None


@action("heal", "Heal", when=_past_healing)
def heal(play: AnyPlay, actor: AnyCharacter, params: Healing) -> None:
    mend(play, actor, params.amount)
