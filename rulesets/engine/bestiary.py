"""A text of stat blocks as foes of one game, and the changes that a GM makes to them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from pydantic import Field

from rulesets.engine.conversion import Conversion, convert_foe
from rulesets.engine.fields import Line, Model, Name, Text, clean_line
from rulesets.engine.files import CharacterFile
from rulesets.engine.foreign import StatBlock
from rulesets.engine.refusals import Malformed, TooLarge
from rulesets.engine.rpg import foe_kinds, nouns
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.stat_blocks import find_stat_blocks
from rulesets.engine.thing import MAX_TIMES, Thing
from rulesets.engine.thing_checks import checked

MAX_TEXT_BYTES = 1_000_000
MAX_BLOCKS = 500
# Words that say how some monsters are doing, and not what they are, as "dire" or "giant" would.
_MOODS = frozenset(
    [
        "a",
        "an",
        "the",
        "more",
        "other",
        "hungry",
        "starving",
        "angry",
        "sleeping",
        "drunk",
        "drunken",
        "bored",
        "wounded",
        "lurking",
        "hidden",
        "fierce",
        "vicious",
        "wandering",
        "patrolling",
    ]
)


class ThingEdits(Model):
    name: Name | None = None
    description: Text | None = None
    damage: Line | None = None
    times: int | None = Field(None, ge=1, le=MAX_TIMES, title="Attacks at a time")
    remove: bool = False


class FoeEdits(Model):
    """Whatever is left out stays as it is."""

    name: Name | None = None
    stats: Document = Field({}, description="Some of the numbers of a quick foe.")
    minor: bool | None = None
    things: dict[str, ThingEdits] = Field({}, description="By each thing's id.")


def check_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise TooLarge("Stat blocks can be 1 MB at most. Read them in parts.", field="text")


def read_bestiary(ruleset: Ruleset, text: str) -> list[Conversion]:
    check_size(len(text))
    if not text.strip():
        raise Malformed("There is no text to read. Paste a stat block.", field="text")
    if not (blocks := find_stat_blocks(text)):
        raise Malformed(
            "No stat block was found. One needs its Armor Class with Hit Dice or Hit Points, "
            "or Cairn’s HP with STR, DEX and WIL.",
            field="text",
        )
    if len(blocks) > MAX_BLOCKS:
        raise TooLarge(
            f"This has {len(blocks)} stat blocks. Read {MAX_BLOCKS} at most at a time.",
            field="text",
        )
    return [convert_foe(ruleset, block) for block in _told_apart(blocks)]


def _told_apart(blocks: list[StatBlock]) -> list[StatBlock]:
    """A name stands for one foe. Of the Blood Roses, one becomes "Blood Rose 3 HD"."""
    shared = Counter(one.name.casefold() for one in blocks)
    taken: Counter[str] = Counter()
    named = []
    for block in blocks:
        name = block.name[:60]
        if shared[block.name.casefold()] > 1:
            name += f" {round(block.hit_dice)} HD" if block.hit_dice else f" {block.hp} HP"
        taken[name.casefold()] += 1
        again = taken[name.casefold()]
        named.append(replace(block, name=name if again == 1 else f"{name} no. {again}"))
    return named


def as_json(conversion: Conversion) -> Document:
    block = conversion.block
    numbers = ("hp", "armor_class", "armor", "hit_dice", "challenge", "morale")
    read = {name: getattr(block, name) for name in numbers}
    read["hit_dice"] = block.hit_dice and round(block.hit_dice, 1)
    attacks = [{"name": one.name, "times": one.times, "dice": one.dice} for one in block.attacks]
    return {
        "name": block.name,
        "source": block.source,
        "read": {**read, "attacks": attacks},
        "file": conversion.file.as_document(),
        "warnings": list(conversion.warnings),
    }


def main_attack(file: CharacterFile) -> Thing | None:
    """The attack that the quick number `damage` stands for, so that the two change together."""
    damage = foe_kinds.stats_of(file).get("damage")
    first = next((one for one in file.character.things if one.use and one.use.attack), None)
    return first if first and first.use and first.use.damage == damage else None


def edited(file: CharacterFile, edits: FoeEdits) -> CharacterFile:
    main, stats, things = main_attack(file), dict(edits.stats), []
    if unknown := edits.things.keys() - {one.id for one in file.character.things}:
        raise Malformed(f"{file.character.name} has nothing with the id “{min(unknown)[:40]}”.")
    for thing in file.character.things:
        changes = edits.things.get(thing.id, ThingEdits())
        if thing is main and changes.damage is None and "damage" in stats:
            changes = changes.model_copy(update={"damage": str(stats["damage"])})
        if not changes.remove:
            things.append(_edited_thing(file.ruleset, thing, changes))
            if thing is main and changes.damage and (use := things[-1].use):
                stats["damage"] = use.damage
    if stats:
        file = foe_kinds.with_stats(file, stats)
    return foe_kinds.changed(file, name=edits.name, minor=edits.minor, things=things)


def _edited_thing(ruleset: Ruleset, thing: Thing, changes: ThingEdits) -> Thing:
    given = changes.model_dump(exclude_none=True)
    thing = thing.model_copy(update=_only(given, "name", "description"))
    if thing.use:
        thing.use = thing.use.model_copy(update=_only(given, "damage", "times"))
    try:
        return checked(ruleset.thing_rules, thing)
    except Malformed as error:
        error.field = f"things.{thing.id}.{error.field.removeprefix('use.')}"
        raise


def _only(given: Document, *names: str) -> Document:
    return {name: given[name] for name in names if name in given}


def name_meant(typed: str, names: Collection[str]) -> str | None:
    """Which of these "hungry giant rats" or "Rat, Giant" means. It never takes a rat for them."""
    known = {_turned(name): name for name in reversed(list(names))}
    words = _turned(typed).split()
    while words:
        phrase = " ".join(words)
        if found := nouns.one_of(phrase, known):
            return known[found]
        # A block may be headed "Muck Flies".
        plurals = (key for key in known if key[:2] == phrase[:2] and nouns.one_of(key, [phrase]))
        if found := next(plurals, None):
            return known[found]
        words = words[1:] if words[0] in _MOODS else []
    return None


def _turned(name: str) -> str:
    kind, _, sort = clean_line(name[:200]).casefold().replace("-", " ").partition(",")
    return " ".join(f"{sort} {kind}".split())
