"""Foes: the file's own, those that a GM types, and those of other games' adventures."""

from functools import lru_cache
from typing import Any, cast, get_args
from weakref import ref

from pydantic import BaseModel, Field, create_model

from rulesets.engine import foreign_things, threat
from rulesets.engine.dice import Dice
from rulesets.engine.fields import Model
from rulesets.engine.foreign import Check, Harm, Loot, Made, Score, StatBlock, Step, Treasure
from rulesets.engine.game_files.chances import Chances
from rulesets.engine.game_files.checks import called_for, try_named, usual_difficulty, with_best
from rulesets.engine.game_files.creation import random_character
from rulesets.engine.game_files.evaluating import within, work_out
from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.game_files.schema import MAX_BOXES, MOST
from rulesets.engine.game_files.stored import Damage
from rulesets.engine.ruleset import Document, Foe
from rulesets.engine.thing import Use

SCORES: tuple[Score, ...] = get_args(Score)
MONSTER = ("level", "hp", "armor_class", "armor", "bonus", "damage", *SCORES)
TYPICAL_HEROES = 8


def stored(book: Rulebook, numbers: dict[str, int]) -> Document:
    """Each within what the sheet can hold. A foe may pass the top that binds a hero."""
    data = {}
    for key, value in numbers.items():
        name, is_number = book.stored_name(key), book.fields[key].type in ("number", "formula")
        data[name] = within(value, book.least(key)) if is_number else book.fitted(name, value, {})
    return data


def starters(book: Rulebook) -> list[Foe]:
    return [
        Foe(
            name=name,
            data={**stored(book, one.numbers), "own_damage": one.damage or ""},
            minor=one.minor,
            note=one.text,
            things=[book.thing(thing) for thing in one.gear],
        )
        for name, one in book.file.foes.items()
    ]


def _damage_name(book: Rulebook) -> str:
    return "own_damage" if "damage" in book.fields else "damage"


def quick_model(book: Rulebook) -> type[BaseModel]:
    usual, declared = book.scope(book.sheet_model()), dict[str, Any]()
    for key, field in book.foe_fields.items():
        name = book.stored_name(key)
        least, most = (book.least(key), MOST) if name == key else (1, MOST)
        most = MAX_BOXES if field.type == "track" else most
        declared[key] = int, Field(within(usual[name], least), ge=least, le=most, title=field.label)
    if book.file.attacks:
        declared[_damage_name(book)] = Damage, Field("", title="Damage")
    return create_model("QuickFoe", __base__=Model, **declared)


def read(book: Rulebook, sheet: Any) -> Document:
    scope = book.scope(sheet)
    numbers: Document = {key: scope[book.stored_name(key)] for key in book.foe_fields}
    return numbers | ({_damage_name(book): sheet.own_damage} if book.file.attacks else {})


def changes(book: Rulebook, sheet: Any, typed: Document) -> Document:
    numbers = dict(typed)
    damage = numbers.pop(_damage_name(book), None)
    return stored(book, numbers) | ({} if damage is None else {"own_damage": damage})


def quick_foe(book: Rulebook, typed: BaseModel) -> BaseModel:
    return book.sheet_model.model_validate(changes(book, None, typed.model_dump()))


def conversions(book: Rulebook) -> dict[str, str]:
    """Unless the file says otherwise, a monster's hit points go to the first meter to be hurt."""
    first = [key for key in book.takes[:1] if book.fields[key].type == "meter"]
    return dict.fromkeys(first, "hp") | book.file.adventures.foe


def rule(book: Rulebook) -> str:
    said = [f"{book.labels[key]} is {formula}." for key, formula in conversions(book).items()]
    damage = book.file.adventures.damage
    said.append(f"Its damage is {damage}." if damage else "Its attacks keep their dice.")
    return " ".join(["Its numbers are put on the old-school scale.", *said])


def _damage(book: Rulebook, dice: str, average: float) -> str:
    if not (formula := book.file.adventures.damage):
        return dice
    return str(within(work_out(formula, {"damage": round(average)}), 0, 1000))


def convert(book: Rulebook, block: StatBlock) -> Made:
    scaled = threat.threat_of(block)
    scope = {
        "level": max(1, round(scaled.level)),
        "hp": scaled.hp,
        "armor_class": scaled.armor_class,
        "armor": block.armor or within((scaled.armor_class - 11) // 2, 0, 3),
        "bonus": scaled.bonus,
        "damage": round(scaled.damage),
        **{str(score): block.scores.get(score, 10) for score in SCORES},
    }
    numbers = {key: work_out(formula, scope) for key, formula in conversions(book).items()}
    numbers |= {key: max(1, numbers[key]) for key in book.takes[:1] if key in numbers}
    way = next((key for key, one in book.file.attacks.items() if one.by != "heroes"), "")
    blows, attacks = foreign_things.in_order(scaled), []
    for blow in blows:
        dice = _damage(book, blow.dice, blow.damage) if blow.damage and book.file.harm else ""
        use = Use(attack=way, damage=dice) if dice else None
        whole = foreign_things.attack_thing(scaled, blow, use) if way else None
        attacks.append(whole or foreign_things.single_attack(blow, use))
    own = _damage(book, blows[0].dice, blows[0].damage) if scaled.routine and way else ""
    sheet = book.sheet_model.model_validate({**stored(book, numbers), "own_damage": own})
    morale = foreign_things.morale_things(block) if book.file.turns else []
    return Made(sheet, [*attacks, *foreign_things.special_things(block), *morale])


def traits(book: Rulebook) -> dict[str, str]:
    """The roll that an adventure means by each of the game's own words."""
    words: dict[str, str] = {}
    for name in book.roll_labels:
        key, _, stat = name.partition(".")
        roll = book.file.rolls[key]
        if roll.by != "foes":
            stats = [stat] if stat else roll.stats if len(roll.stats) == 1 else []
            for word in [*(book.labels[one] for one in stats), *([] if stat else [roll.label])]:
                words.setdefault(word, name)
    return words


def check(book: Rulebook, found: Check, harm: Harm | None) -> Step:
    score, given = threat.score_of(found), book.file.adventures
    alike = (
        name
        for name in book.roll_labels
        if name.rpartition(".")[2].startswith(score[:2] if score == "wis" else score)
    )
    name = given.checks.get(score) or next(alike, next(iter(book.roll_labels)))
    own = {word.lower(): roll for word, roll in traits(book).items()} if found.own else {}
    name = own.get(found.against, name)
    params: Document = {"roll": name}
    if book.file.rolls[name.partition(".")[0]].difficulties:
        dc = threat.difficulty_of(found)
        params["difficulty"] = found.dc if found.own else _difficulty(book, name, dc)
    return Step(called_for(book, name, params.get("difficulty")), "call-check", params)


def _difficulty(book: Rulebook, roll: str, dc: int) -> int:
    """By default, the game's own that gives its heroes the odds that a d20 + 2 has of `dc`."""
    if formula := book.file.adventures.difficulty:
        return within(work_out(formula, {"dc": dc}), -1000, 1000)
    chances = _chances_at(ref(book), roll)
    return min(chances, key=lambda one: abs(chances[one] - (23 - dc) / 20))


@lru_cache(maxsize=256)
def _chances_at(held: ref[Rulebook], roll: str) -> dict[int, float]:
    """Of each difficulty. The usual one is first, so that it wins if no odds are known."""
    book, odds = cast(Rulebook, held()), Chances()
    spec = book.file.rolls[roll.partition(".")[0]]
    found = dict.fromkeys([usual_difficulty(spec), *spec.difficulties.values()], 0.0)
    for seed in range(TYPICAL_HEROES):
        scope = book.scope(sheet := random_character(book, Dice(seed))[1])
        for difficulty in found:
            tried = with_best(book, try_named(book, roll, difficulty=difficulty), sheet, scope)
            found[difficulty] += (odds.of_success(tried.attempt(book, scope)) or 0) / TYPICAL_HEROES
    return found


def harm(book: Rulebook, found: Harm, halved: bool) -> Step:
    dice = threat.dice_of_harm(found)
    dice = _damage(book, dice, threat.damage_of(found)) if found.source or "d" in dice else dice
    if halved:
        return Step(f"half of {dice} damage", "damage", {"amount": f"floor(({dice})/2)"})
    return Step(f"{dice} damage", "damage", {"amount": dice})


def treasure(book: Rulebook, found: Treasure) -> Loot:
    if (money := book.file.money) is None:
        return foreign_things.loot_as_found(found)
    worth = book.file.adventures.coin
    coins = within((threat.copper_of(found) + worth // 2) // worth)
    things = [
        book.thing(one.name).model_copy(update={"quantity": one.quantity})
        for one in foreign_things.item_things(found)
    ]
    words = foreign_things.listed(things, f"{coins} {book.labels[money].lower()}" if coins else "")
    return Loot(words, coins, things)
