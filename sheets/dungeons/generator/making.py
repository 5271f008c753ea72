"""Puts a whole adventure together, and writes one of its places afresh."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rulesets.engine import Dice, Ruleset
from rulesets.engine.files import random_character
from rulesets.engine.game import AnyCharacter
from rulesets.engine.stat_blocks import find_stat_blocks
from sheets.cartography.level import Level
from sheets.dungeons.generator.fights import Band, Party, Sizer
from sheets.dungeons.generator.floor import draw
from sheets.dungeons.generator.layout import ENTRANCE
from sheets.dungeons.generator.order import Order
from sheets.dungeons.generator.outline import outline_of
from sheets.dungeons.generator.rooms import RoomWriter
from sheets.dungeons.generator.wording import filled, foes

NEW_HEROES = 4
WANDERING_ROWS = 6
SEEDS_TRIED = 30
NAMES_TRIED = 50


class Dungeon(NamedTuple):
    text: str
    level: Level


def generate(order: Order, party: Party) -> Dungeon:
    """A party with nobody in it stands for four new heroes."""
    outline = outline_of(order)
    sizer = Sizer(_peopled(party, order), order.pitch, order.dice("fights"))
    writer = RoomWriter(outline, sizer, order.dice(f"rooms {order.theme_id}"))
    whom = f"a party of {len(party.heroes)}" if party.heroes else "four new heroes"
    parts = list(_introduction(writer, whom))
    for key in sorted(outline.layout.cells):
        name, body = writer.write(key)
        parts += [f"## {key}. {name}", body, writer.exits(key)]
    parts += [*_wandering(writer), *_foes(writer)]
    level = draw(outline.layout, order.dice("floor"), outline.theme)
    return Dungeon(filled("\n\n".join(parts), outline, party.ruleset) + "\n", level)


def roll_again(
    order: Order, party: Party, text: str, key: int, old_name: str, seed: int
) -> tuple[str, str]:
    """A new name and text for one place. It keeps its part in the plot, so all clues stay true."""
    outline, dice = outline_of(order), Dice(seed)
    sizer = Sizer(_peopled(party, order), order.pitch, dice, find_stat_blocks(text))
    writer = RoomWriter(outline, sizer, dice, text)
    name, body = writer.write(key, unlike=old_name)
    return name, f"{filled(body, outline, party.ruleset)}\n\n{writer.exits(key)}"


def unlike(order: Order, earlier: Sequence[Order]) -> Order:
    """The same order with the nearby seed that repeats least of the `earlier` dungeons."""
    played = [outline_of(one) for one in earlier]

    def repeats(one: Order) -> tuple[int, int]:
        new = outline_of(one)
        wings = {wing.about for wing in new.wings.values()}
        return (
            sum(old.plot is new.plot for old in played),
            sum(len(wings & {wing.about for wing in old.wings.values()}) for old in played),
        )

    seeds = range(order.seed, order.seed + (SEEDS_TRIED if played else 1))
    return min((order.model_copy(update={"seed": seed}) for seed in seeds), key=repeats)


def nobody(ruleset: Ruleset) -> Party:
    return Party(ruleset, [], ruleset.options())


def new_heroes(order: Order, party: Party) -> list[AnyCharacter]:
    """Those for whom the fights are sized, if there is no party."""
    dice, heroes = order.dice("heroes"), list[AnyCharacter]()
    for number in range(NEW_HEROES):
        hero = _unlike(heroes, party, dice)
        heroes.append(hero.model_copy(update={"id": f"hero-{number}"}))
    return heroes


def _unlike(others: Sequence[AnyCharacter], party: Party, dice: Dice) -> AnyCharacter:
    """Shares no first name or surname. If the game has too few, a new first name matters most."""
    taken = {word for one in others for word in one.name.split()}
    tried: dict[tuple[bool, bool], AnyCharacter] = {}
    for _try in range(NAMES_TRIED):
        hero = random_character(party.ruleset, dice, party.options)
        words = hero.name.split()
        shared = (words[0] in taken, words[-1] in taken)
        if not any(shared):
            return hero
        tried[shared] = hero
    return tried[min(tried)]


def _peopled(party: Party, order: Order) -> Party:
    return party if party.heroes else party._replace(heroes=new_heroes(order, party))


def _introduction(writer: RoomWriter, whom: str) -> Iterator[str]:
    outline, plot = writer.outline, writer.plot
    yield f"# {writer.dice.choice(plot.titles)}"
    yield f"> {plot.reason}"
    yield f"**The truth.** {plot.truth}"
    yield f"**If nobody stops it.** {plot.doom}"
    inner = range(ENTRANCE + 1, outline.layout.vault)
    wings = [
        (about, list(keys)) for about, keys in groupby(inner, lambda k: outline.wings[k].about)
    ]
    lie = " ".join(f"Places {keys[0]}–{keys[-1]} are {about}." for about, keys in wings)
    yield (
        f"**The lie of the land.** {lie} {{villain}} is in room {outline.layout.lair}, and has one "
        f"weakness: {{bane}} (see room {outline.key_of('bane')}). "
        "Whenever the party lingers or makes a din, roll on Wandering encounters."
    )
    if writer.theme.note:
        yield writer.theme.note
    sized = f" Its fights are sized for {whom}, rested." if writer.sizer.forecasts else ""
    yield f"Made by gmtools {outline.order.stated}.{sized}"


def _wandering(writer: RoomWriter) -> Iterator[str]:
    rows = []
    for creature in writer.dice.shuffled(writer.outline.cast)[: WANDERING_ROWS // 2]:
        foe, number = writer.band(creature)
        doing = writer.fresh(creature.doing.split("; "))
        few = Band(foe, min(number, max(2, number // 2)))
        rows.append(f"The party comes upon {foes([few])}, {doing}.")
    rows.append(writer.fresh(writer.plot.signs, writer.theme.happenings))
    while len(rows) < WANDERING_ROWS:
        rows.append(writer.fresh(writer.theme.happenings))
    yield f"## Wandering encounters (d{WANDERING_ROWS})"
    yield "\n".join(f"{number}. {row}" for number, row in enumerate(rows, 1))


def _foes(writer: RoomWriter) -> Iterator[str]:
    bands = [writer.last_stand[0], *map(writer.band, writer.outline.cast)]
    if lines := [one.foe.stats for one in bands if one.foe.stats]:
        yield from ("## Foes", *lines)
