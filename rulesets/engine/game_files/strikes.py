"""How an attack, or any other use of a thing, is rolled, and what its odds are."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rulesets.engine import unaimed
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import changing, checks, harm
from rulesets.engine.game_files.attempts import (
    EDGES,
    Attempt,
    attempt,
    dice_names,
    labelled,
    roll_dice,
)
from rulesets.engine.game_files.chances import Chances
from rulesets.engine.game_files.evaluating import Pool, Scope, handful_of
from rulesets.engine.game_files.formulas import names_in
from rulesets.engine.game_files.rulebook import Rulebook, book_of
from rulesets.engine.game_files.wounds import mend, wound
from rulesets.engine.play import AnyPlay
from rulesets.engine.reuse import per_character
from rulesets.engine.ruleset import Stat
from rulesets.engine.sums import Sum, add_up
from rulesets.engine.thing_rules import Odds, Using
from rulesets.engine.things import Steps, Verdict
from rulesets.engine.views import AnyCharacterView, AnyView

BARE = "\0bare"  # the id of the stand-in for no weapon, which no stored thing can have


def against(ours: Scope, theirs: Scope) -> dict[str, int]:
    return {**ours, **{f"target.{name}": value for name, value in theirs.items()}}


def attack_of(book: Rulebook, using: Using, scope: Scope) -> Attempt | None:
    """None for an attack that always hits."""
    if not (way := book.file.attacks[using.use.attack]).dice:
        return None
    gear = scope.get("+attack", 0) + using.thing.bonuses.get("attack", 0)
    modifier = add_up([("bonuses", gear), ("situation", using.modifier)])
    dice = dice_names(book, scope) | {"weapon": _weapon(book, using, scope)}
    return attempt(book, way, scope, modifier, using.edge, dice)


def _weapon(book: Rulebook, using: Using, scope: Scope) -> Pool | str:
    if using.thing.id != BARE or using.use.damage:
        return using.use.damage or "0"
    unarmed = book.file.attacks[using.use.attack].unarmed or "0"
    handful = handful_of(unarmed, scope, dice_names(book, scope))
    number = sum(one for _, one in handful.numbers)
    if not (handful.pools or handful.others):
        return str(number)
    return f"{handful.dice}{number:+d}" if number else handful.dice


def damage_of(book: Rulebook, using: Using, scope: Scope) -> tuple[str, Sum]:
    """Where an attack always hits, the situation and advantage count for its damage."""
    way, weapon = book.file.attacks[using.use.attack], _weapon(book, using, scope)
    said = names_in(way.damage)
    if using.edge and not way.dice and "advantage" not in said:
        weapon = f"{{{weapon}+0,{weapon}+0}}{'kh' if using.edge == 'advantage' else 'kl'}1"
    scope = {**scope, "modifier": using.modifier, "advantage": EDGES[using.edge]}
    handful = handful_of(way.damage or "0", scope, dice_names(book, scope) | {"weapon": weapon})
    gear = scope.get("+damage", 0) + using.thing.bonuses.get("damage", 0)
    situation = 0 if way.dice or "modifier" in said else using.modifier
    bonus = labelled(book, handful).plus("bonuses", gear).plus("situation", situation)
    dice = handful.dice
    return dice[1:-1] if dice == f"({weapon})" else dice, bonus


def speaks_of_target(*formulas: str) -> bool:
    return any(name.startswith("target.") for one in formulas for name in names_in(one))


def does_damage(book: Rulebook, using: Using) -> bool:
    """Where an attack's damage does not come from the weapon, a weapon needs none of its own."""
    use = using.use
    if using.thing.id == BARE or use.damage:
        return True
    return not (use.healing or use.condition or is_by_weapon(book, use.attack))


def is_by_weapon(book: Rulebook, attack: str) -> bool:
    way = book.file.attacks[attack]
    return "weapon" in names_in(way.dice) | names_in(way.damage)


@dataclass(frozen=True, kw_only=True)
class Resolve(Steps):
    """The file's own formula gives an attack's damage, and its bands may change the attacker."""

    def __call__(self, play: AnyPlay, using: Using, targets: list[AnyCharacter]) -> None:
        if targets or not using.use.attack:
            super().__call__(play, using, targets)
            return
        book, actor = book_of(play), using.actor
        scope, rolls = book.scope(actor.data, actor.held), []
        if made := attack_of(book, using, scope):
            rolls.append(roll_dice(play, actor, made.dice, using.thing.name, made.bonus))
            scope["total"] = rolls[0].total
        if does_damage(book, using):
            dice, bonus = damage_of(book, using, scope)
            rolls.append(roll_dice(play, actor, dice, "Damage", bonus))
        weapon = "" if using.thing.id == BARE else f" with {using.thing.name}"
        unaimed.tell(play, actor, f"attacks{weapon}", rolls)

    def _strike(self, play: AnyPlay, using: Using, target: AnyCharacter) -> None:
        book, actor = book_of(play), using.actor
        way, before = book.file.attacks[using.use.attack], harm.state_of(book, actor)
        scope = against(book.scope(actor.data, actor.held), book.scope(target.data, target.held))
        rolls, bands, told = [], [], []
        if made := attack_of(book, using, scope):
            rolls.append(roll_dice(play, actor, made.dice, using.thing.name, made.bonus))
            bands, scope["total"] = made.results(rolls[0]), rolls[0].total
            told = [f"Needs {made.aim}." if made.aim else "", *(one.text for one in bands)]
        outcome = next((one.outcome for one in bands if not one.also), "success")
        hit, dealt, healed = outcome != "failure", None, None
        if hit and does_damage(book, using):
            dice, bonus = damage_of(book, using, scope)
            dice = f"{dice}+{dice}" if outcome == "critical" else dice
            rolls.append(dealt := roll_dice(play, actor, dice, "Damage", bonus))
            dealt.total = max(0, dealt.total)
        if hit and using.use.healing:
            rolls.append(healed := play.roll(actor, using.use.healing, "Healing"))
        if not target.numbers_are_open:
            for roll in rolls:
                if speaks_of_target(way.damage if roll is dealt else way.dice):
                    roll.arithmetic = roll.expression = roll.reading = ""
        for band in bands:
            said, thrown = changing.apply(play, actor, band.set, scope_of_target(scope), {})
            told, rolls = [*told, *(f"{one}." for one in said)], rolls + thrown
        named = ", ".join(one.name for one in bands if one in way.bands)
        weapon = "" if using.thing.id == BARE else f" with {using.thing.name}"
        verb = "lands a critical hit on" if outcome == "critical" else "hits" if hit else "misses"
        words = " ".join(one.text for one in bands)
        text = f"{actor.name} {verb} {target.name}{weapon}{f': {named}' if named else ''}."
        play.say(
            "attack",
            f"{text} {words}".strip(),
            about=[actor, target],
            rolls=rolls,
            detail=" ".join(one for one in told if one and one not in words),
            tone="" if not hit else "good" if target.is_foe else "bad",
            data={"hit": hit, **({"damage": dealt.total} if dealt else {})},
        )
        harm.tell_state(play, actor, before)
        if hit:
            self._land(play, using, [target], dealt, healed)


def scope_of_target(scope: Scope) -> dict[str, int]:
    """What an attack's `set` knows beside the attacker's own numbers."""
    return {name: n for name, n in scope.items() if name == "total" or name.startswith("target.")}


def save_of(book: Rulebook, using: Using, sheet: Any, scope: Scope) -> Attempt:
    tried = checks.try_named(book, using.use.save, difficulty=using.use.difficulty)
    return checks.with_best(book, tried, sheet, scope).attempt(book, scope)


def _save(play: AnyPlay, using: Using, target: AnyCharacter) -> Verdict:
    book = book_of(play)
    made = save_of(book, using, target.data, book.scope(target.data, target.held))
    roll = roll_dice(play, target, made.dice, book.roll_labels[using.use.save], made.bonus)
    saved = any(one.outcome != "failure" and not one.also for one in made.results(roll))
    return Verdict(saved, [roll], f"Needs {made.aim}." if made.aim else "")


def resolver(book: Rulebook) -> Resolve:
    hurts = book.file.harm is not None
    return Resolve(save=_save, harm=wound if hurts else None, heal=mend if hurts else None)


def aim(view: AnyView, using: Using) -> Callable[[AnyCharacterView], list[Odds]]:
    """The chance to hit each target, unless it would tell of numbers that the seat may not know."""
    book, way = book_of(view), using.use.attack
    if way not in book.file.attacks or not book.file.attacks[way].dice:
        return lambda target: []
    wanted = book.asked_of_target[way]
    kept = _kept_odds(using.actor).setdefault((using.thing.id, way, using.modifier, using.edge), {})

    def at(target: AnyCharacterView) -> list[Odds]:
        if wanted and target.derived is None:
            return []
        theirs = tuple(map(target.numbers()[1].scope.get, wanted)) if wanted else ()
        if theirs not in kept:
            known = {name: n or 0 for name, n in zip(wanted, theirs, strict=True)}
            made = attack_of(book, using, against(using.actor.derived.scope, known))
            chance = chances_for(view).of_success(made) if made else None
            kept[theirs] = [] if chance is None else [Odds("it hits", chance)]
        return kept[theirs]

    return at


@per_character
def _kept_odds(actor: AnyCharacterView) -> dict[object, dict[object, list[Odds]]]:
    """Most targets are alike in what an attack asks of them, and most actions change none."""
    return {}


def odds_read(view: AnyView, using: Using) -> object:
    if using.use.save:
        return None
    wanted = book_of(view).asked_of_target.get(using.use.attack, ())
    return [
        [one.derived and one.derived.scope.get(name, 0) for one in view.characters.values()]
        for name in wanted
    ]


def odds(view: AnyView, using: Using, target: AnyCharacterView) -> list[Odds]:
    found = aim(view, using)(target)
    if using.use.save and using.use.save in (book := book_of(view)).roll_labels and target.derived:
        saves = chances_for(view).of_success(
            save_of(book, using, target.data, target.derived.scope)
        )
        return found if saves is None else [*found, Odds("the save fails", 1 - saves)]
    return found


def chances_for(view: AnyView) -> Chances:
    """One purse for all the things' buttons that a view shows."""
    kept: Chances = vars(view).get("_chances") or vars(view).setdefault("_chances", Chances())
    return kept


def button(view: AnyView, using: Using) -> list[Stat]:
    kept, key = _kept_buttons(using.actor), (using.thing.id, using.use.attack, using.modifier)
    if key not in kept:
        kept[key] = _button(book_of(view), using)
    return kept[key]


@per_character
def _kept_buttons(actor: AnyCharacterView) -> dict[object, list[Stat]]:
    return {}


def _button(book: Rulebook, using: Using) -> list[Stat]:
    use = using.use
    stats = [Stat("save", book.roll_labels[use.save])] if use.save in book.roll_labels else []
    if use.attack in book.file.attacks and does_damage(book, using):
        formula = book.file.attacks[use.attack].damage
        if "total" in names_in(formula) or speaks_of_target(formula):
            return [*stats, Stat("", use.damage or "varies", book.in_words(formula))]
        plain, bonus = damage_of(book, replace(using, edge=None), using.actor.derived.scope)
        shown = f"{plain}{bonus.total:+d}" if bonus.total else plain
        stats.append(Stat("", shown.removeprefix("0+"), plain + bonus.terms if bonus.parts else ""))
    elif use.damage:
        stats.append(Stat("", use.damage))
    return [*stats, *([Stat("", f"heals {use.healing}")] if use.healing else [])]
