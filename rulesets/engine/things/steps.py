"""The usual way to resolve a use: the attack, then the save, then what they let through."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from rulesets.engine import turns
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.rolls import Roll
from rulesets.engine.rpg.conditions import inflict
from rulesets.engine.sums import add_up
from rulesets.engine.thing import Use, bonuses
from rulesets.engine.thing_rules import Using
from rulesets.engine.things.wording import describe_save


class Verdict(NamedTuple):
    """How an attack or a save went."""

    success: bool
    rolls: Sequence[Roll] = ()
    detail: str = ""  # may hold a foe's numbers
    critical: bool = False  # the damage dice are rolled twice
    then: Callable[[], None] | None = None  # what follows once it is told, such as a fumble


def after_save(use: Use, amount: int) -> int:
    return amount // 2 if use.on_save == "half" else 0


def roll_damage(play: AnyPlay, using: Using, critical: bool = False) -> Roll:
    """Bonuses to damage count for attacks only."""
    actor, dice = using.actor, using.use.damage
    extra = bonuses(actor.held, "damage", using=using.thing) if using.use.attack else []
    roll = play.roll(actor, dice, "Damage", add_up(extra))
    if critical:
        add_critical(play, actor, roll, dice)
    roll.total = max(0, roll.total)
    return roll


def add_critical(play: AnyPlay, actor: AnyCharacter, damage: Roll, dice: str) -> None:
    again = play.roll(actor, dice, "Critical damage")
    damage.dice += again.dice
    damage.total += max(0, again.total)
    damage.arithmetic += f" + critical {max(0, again.total)}"


def announce(play: AnyPlay, using: Using, targets: Sequence[AnyCharacter], *rolls: Roll) -> None:
    """ "Wren uses Fireball on Orc 1, Orc 2." It names no target who is hidden."""
    actor = using.actor
    seen = [one for one in targets if one is not actor and (actor.hidden or not one.hidden)]
    whom = f" on {', '.join(one.name for one in seen)}" if seen else ""
    text = f"{actor.name} uses {using.thing.name}{whom}."
    play.say("use", text, about=[actor, *seen], rolls=rolls)


def leave_condition(play: AnyPlay, using: Using, target: AnyCharacter) -> None:
    if using.use.condition and not turns.is_defeated(play, target):
        inflict(play, target, using.use.condition.as_thing(), good=not using.use.is_hostile)


@dataclass(frozen=True, kw_only=True)
class Steps:
    """A `ThingRules.resolve` for a game whose damage and healing are dice or numbers.

    `attack` and `save` only roll: they tell nothing and change nothing. `harm` and `heal` do both.
    """

    attack: Callable[[AnyPlay, Using, AnyCharacter], Verdict] | None = None  # (…, target)
    save: Callable[[AnyPlay, Using, AnyCharacter], Verdict] | None = None
    harm: Callable[[AnyPlay, AnyCharacter, int], None] | None = None  # (play, target, amount)
    heal: Callable[[AnyPlay, AnyCharacter, int], None] | None = None

    def __call__(self, play: AnyPlay, using: Using, targets: list[AnyCharacter]) -> None:
        use = using.use
        if not use.attack:
            damage, healing = self._amounts(play, using)
            announce(play, using, targets, *filter(None, [damage, healing]))
            self._land(play, using, targets, damage, healing)
            return
        # Several attacks on one target each are shared out among those who were named.
        blows = use.times * (len(targets) if use.targets == "several" else 1)
        for at, target in enumerate(islice(cycle(targets), blows)):
            if at < len(targets) or not turns.vitals_of(play, target).down:
                self._strike(play, using, target)

    def _amounts(
        self, play: AnyPlay, using: Using, critical: bool = False
    ) -> tuple[Roll | None, Roll | None]:
        use = using.use
        damage = roll_damage(play, using, critical) if use.damage else None
        return damage, play.roll(using.actor, use.healing, "Healing") if use.healing else None

    def _strike(self, play: AnyPlay, using: Using, target: AnyCharacter) -> None:
        assert self.attack is not None
        actor, verdict = using.actor, self.attack(play, using, target)
        hit = verdict.success
        damage, healing = self._amounts(play, using, verdict.critical) if hit else (None, None)
        verb = "lands a critical hit on" if verdict.critical else "hits" if hit else "misses"
        play.say(
            "attack",
            f"{actor.name} {verb} {target.name} with {using.thing.name}.",
            about=[actor, target],
            rolls=[*verdict.rolls, *filter(None, [damage, healing])],
            detail=verdict.detail,
            tone="" if not hit else "good" if target.is_foe else "bad",
            data={"hit": hit, **({"damage": damage.total} if damage else {})},
        )
        if verdict.then:
            verdict.then()
        if hit:
            self._land(play, using, [target], damage, healing)

    def _land(
        self,
        play: AnyPlay,
        using: Using,
        targets: Sequence[AnyCharacter],
        damage: Roll | None,
        healing: Roll | None,
    ) -> None:
        use, save = using.use, self.save if using.use.save else None
        with play.together():
            verdicts = [save(play, using, one) if save else None for one in targets]
        for target, verdict in zip(targets, verdicts, strict=True):
            saved = verdict is not None and verdict.success
            if verdict:
                _tell_save(play, using, target, verdict)
            if damage and self.harm:
                amount = after_save(use, damage.total) if saved else damage.total
                if amount or not saved:
                    self.harm(play, target, amount)
            if healing and self.heal and not saved:
                self.heal(play, target, max(0, healing.total))
            if not saved:
                leave_condition(play, using, target)


def _tell_save(play: AnyPlay, using: Using, target: AnyCharacter, verdict: Verdict) -> None:
    """It names neither the thing nor its user, who may be hidden."""
    what = describe_save(play.ruleset.thing_rules, using.use)
    play.say(
        "save",
        f"{target.name} {'saves' if verdict.success else 'fails to save'}.",
        about=[target],
        rolls=verdict.rolls,
        detail=f"{what}. {verdict.detail}".strip(),
        gm_detail=not using.actor.numbers_are_open,
        tone="good" if verdict.success == target.with_party else "bad",
        data={"success": verdict.success},
    )
