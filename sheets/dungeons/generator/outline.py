"""What a dungeon is about, and what each place is for. Rolling a room again keeps all of this."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal, TypeAlias

from rulesets.engine import Dice
from sheets.dungeons.generator.layout import ENTRANCE, Layout, lay_out
from sheets.dungeons.generator.order import Order
from sheets.dungeons.generator.tables import Creature, Plot, Room, Theme, Wing, themes

Part: TypeAlias = Literal[
    "fight", "talk", "trap", "treasure", "sign", "bane", "key", "door-clue", "bane-clue", "truth"
]
# The first few are all that a small dungeon has room for.
_FIRST: list[list[Part]] = [
    ["talk"],
    ["fight", "bane"],
    ["trap", "treasure"],
    ["truth", "sign"],
    ["fight", "key"],
    ["bane-clue"],
]
_THEN: list[list[Part]] = [
    ["sign", "treasure"],
    ["trap"],
    ["fight", "treasure"],
    [],
    ["talk"],
    ["fight"],
    ["trap", "treasure"],
    [],
]


@dataclass(frozen=True)
class Outline:
    order: Order
    theme: Theme
    plot: Plot
    layout: Layout
    words: dict[str, str]  # for the blanks in the tables, such as {villain}
    wings: dict[int, Wing]  # by key
    parts: dict[int, list[Part]]
    creatures: dict[int, Creature]  # who is met there, if anyone is
    crack: tuple[str, str]  # the same at both ends of the short cut

    def key_of(self, part: Part) -> int:
        return next(key for key, parts in self.parts.items() if part in parts)

    def rooms_for(self, key: int) -> list[list[Room]]:
        """The rooms that suit a place, and then those that will do when these are used up."""
        theme, layout = self.theme, self.layout
        own = {ENTRANCE: theme.entrances, layout.vault: theme.vaults, layout.lair: theme.lairs}
        if key in own:
            return [own[key]]
        return [self.wings[key].rooms, *(wing.rooms for wing in theme.wings)]

    @property
    def cast(self) -> list[Creature]:
        return list(dict.fromkeys(self.creatures.values()))


def outline_of(order: Order) -> Outline:
    theme = themes()[order.theme_id]
    dice = order.dice(f"outline {order.theme_id}")
    layout, plot = lay_out(order.places, dice), dice.choice(theme.plots)
    door_mark, bane_mark = dice.shuffled(theme.marks)[:2]
    words = {
        "villain": dice.choice(plot.villains),
        "village": dice.choice(theme.villages),
        "patron": dice.choice(theme.names),
        "prize": plot.prize,
        "bane": plot.bane,
        "door_mark": door_mark,
        "bane_mark": bane_mark,
    }
    inner = list(range(ENTRANCE + 1, layout.vault))
    how_many = 1 + (len(inner) > 4) + (len(inner) > 14)
    chosen = sorted(dice.shuffled(range(len(theme.wings)))[:how_many])
    wings = {key: theme.wings[chosen[at * how_many // len(inner)]] for at, key in enumerate(inner)}
    wings |= {ENTRANCE: wings[inner[0]], layout.lair: wings[inner[-1]]}

    dealt = [list(one) for one in islice([*_FIRST, *islice(cycle(_THEN), 30)], len(inner))]
    early, late = dealt[:1] + dealt[5:6], dealt[1:5] + dealt[6:]
    # Those who know where the bane lies come in the nearer half, while that is still news.
    late = dice.shuffled(late)
    spare = max(0, len(inner) // 2 - len(early))
    parts = dict(zip(inner, dice.shuffled(early + late[:spare]) + late[spare:], strict=True))
    _keep_the_key_from_its_door(parts, layout, dice)
    parts |= {ENTRANCE: ["sign", "door-clue"], layout.vault: [], layout.lair: []}
    small: tuple[tuple[Part, int], ...] = (("trap", ENTRANCE), ("truth", layout.vault))
    for part, key in small:
        if not any(part in one for one in parts.values()):
            parts[key].append(part)

    turns = {one.about: cycle(dice.shuffled(one.creatures)) for one in theme.wings}
    creatures = {key: next(turns[wings[key].about]) for key in inner if "fight" in parts[key]}
    followers = [one for one in wings[layout.lair].creatures if one.build != "big"]
    met = [one for one in followers if one not in creatures.values()]
    creatures[layout.lair] = dice.choice(plot.followers or met or followers)
    crack = dice.choice(theme.cracks)
    return Outline(order, theme, plot, layout, words, wings, parts, creatures, crack)


def _keep_the_key_from_its_door(parts: dict[int, list[Part]], layout: Layout, dice: Dice) -> None:
    beside = {way.there for way in layout.ways_from(layout.lair)}
    for key in [key for key in parts if "key" in parts[key] and key in beside]:
        helpers = ("talk", "bane-clue")  # they stay early, unless there is no other room
        away = [one for one in parts if one not in beside]
        other = dice.choice([one for one in away if not {*helpers} & {*parts[one]}] or away)
        parts[key], parts[other] = parts[other], parts[key]
