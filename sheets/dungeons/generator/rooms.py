"""Writes one place: a room from the tables, and in it whatever the outline puts there."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rulesets.engine import Dice
from sheets.dungeons.generator.fights import Band, Sizer
from sheets.dungeons.generator.layout import ENTRANCE
from sheets.dungeons.generator.outline import Outline
from sheets.dungeons.generator.tables import Creature, Room
from sheets.dungeons.generator.wording import foes, loot, sentence

T = TypeVar("T")
_DOORS = {"open": "passage", "locked": "locked door", "double": "double doors"}


@dataclass
class Draft:
    key: int
    room: Room
    aloud: list[str]
    notes: list[str]
    hidden: list[str] = field(default_factory=list)  # things in the room's nook


class RoomWriter:
    def __init__(self, outline: Outline, sizer: Sizer, dice: Dice, so_far: str = "") -> None:
        """Nothing that is in the text `so_far` is used again, while there is anything else."""
        self.outline, self.sizer, self.dice = outline, sizer, dice
        self.theme, self.plot, self.layout = outline.theme, outline.plot, outline.layout
        self._used = f"{so_far}\n{outline.words['patron']}"
        self._bands: dict[Creature, Band] = {}
        self.last_stand: list[Band] = []

    def fresh(self, *choices: Sequence[T], by: Callable[[T], str] = str) -> T:
        def words(one: T) -> str:
            return max(by(one).replace("}", "{").split("{"), key=len)

        unused = ([one for one in some if words(one) not in self._used] for some in choices)
        picked = self.dice.choice(next(filter(None, unused), choices[0]))
        self._used += f"\n{words(picked)}"
        return picked

    def band(self, creature: Creature) -> Band:
        if creature not in self._bands:
            self._bands[creature] = self.sizer.band(creature.name, creature.attack, creature.build)
        return self._bands[creature]

    def write(self, key: int, unlike: str = "") -> tuple[str, str]:
        """Its name, and its text up to the exits."""
        suitable = [
            [one for one in some if one.name != unlike] for some in self.outline.rooms_for(key)
        ]
        room = self.fresh(*suitable, by=lambda one: f". {one.name}\n")
        draft = Draft(key, room, [room.aloud], [room.note])
        if key == self.layout.lair:
            self._lair(draft)
        elif key == self.layout.vault:
            self._vault(draft)
        for part in self.outline.parts[key]:
            getattr(self, f"_{part.replace('-', '_')}")(draft)
        if draft.hidden:
            draft.notes.append(f"**Treasure.** {sentence(room.nook)}: {loot(*draft.hidden)}.")
        self._doors(draft)
        text = "\n\n".join([f"> {' '.join(draft.aloud)}", *draft.notes])
        return room.name, text.replace(f"(see room {key})", "(in this room)")

    def exits(self, key: int) -> str:
        ways = [
            f"{'secret door' if way.secret else _DOORS.get(way.kind, way.kind)} "
            f"{way.facing} to {way.there}"
            for way in self.layout.ways_from(key)
        ]
        return f"Exits: {'; '.join(ways + ['stairs lead outside'] * (key == ENTRANCE))}."

    def _fight(self, draft: Draft) -> None:
        creature = self.outline.creatures[draft.key]
        doing = self.fresh(creature.doing.split("; "))
        band = self.band(creature)
        are = "are" if band.number > 1 else "is"
        draft.notes.append(f"**Foes.** There {are} {foes([band])} here, {doing}. {creature.manner}")

    def _talk(self, draft: Draft) -> None:
        person, name = (
            self.fresh(self.theme.people, by=lambda one: one.seen),
            self.fresh(self.theme.names),
        )
        first = draft.key == min(
            key for key, parts in self.outline.parts.items() if "talk" in parts
        )
        host = self.layout.ways_from(self.layout.vault)[0].there
        if first:
            knows = (
                "{villain} can be put off guard with {bane}, hidden by the sign of the {bane_mark} "
                f"(see room {self.outline.key_of('bane')})."
            )
        else:
            knows = self.fresh(
                [
                    f"the sign of the {{door_mark}} opens a wall, if pressed (see room {host}).",
                    f"{{villain}} can be talked round, and how (see room {self.layout.lair}).",
                    "what {villain} is really doing here, as the introduction tells it.",
                ]
            )
        draft.aloud.append(person.seen)
        draft.notes.append(
            f"**{name}** {person.who} {person.wants} If helped, or won over ({{CHA}}), "
            f"{name} tells them this much: {knows}",
        )

    def _trap(self, draft: Draft) -> None:
        trap = self.fresh(self.theme.traps, by=lambda one: one.tell)
        draft.aloud.append(trap.tell)
        draft.notes.append(f"**Trap.** {trap.springs} {trap.way_round}")

    def _treasure(self, draft: Draft) -> None:
        draft.hidden += [self._coins(4), self.fresh(self.theme.valuables)]

    def _sign(self, draft: Draft) -> None:
        draft.aloud.append(self.fresh(self.plot.signs))

    def _bane(self, draft: Draft) -> None:
        draft.notes.append(
            f"**The sign of the {{bane_mark}}** is plain to anyone who looks round. It marks "
            f"{loot(self.plot.bane)}, hidden {draft.room.nook}. {self.plot.bane_does}"
        )

    def _key(self, draft: Draft) -> None:
        draft.notes.append(
            f"**The key.** Under guard here is {loot('an iron key')}, which opens room "
            f"{self.layout.lair}. A quiet thief could have it without a fight ({{DEX stealth}})."
        )

    def _clue(self, draft: Draft, says: str, meaning: str) -> None:
        draft.notes.append(f"**Clue.** {self.fresh(self.theme.writings)}: “{says}” {meaning}")

    def _door_clue(self, draft: Draft) -> None:
        host = self.layout.ways_from(self.layout.vault)[0].there
        says = self.dice.choice(
            [
                "The best is kept behind the {door_mark}.",
                "Press the {door_mark}, and tell nobody.",
                "The wall with the {door_mark} is thinner than it looks.",
            ]
        )
        self._clue(draft, says, f"This is true (see room {host}).")

    def _bane_clue(self, draft: Draft) -> None:
        says = "Do not face {villain} without {bane}. Look for the {bane_mark}."
        self._clue(draft, says, f"It is still there (see room {self.outline.key_of('bane')}).")

    def _truth(self, draft: Draft) -> None:
        meaning = f"Knowing this, the party can bargain (see room {self.layout.lair})."
        self._clue(draft, self.plot.confession, meaning)

    def _vault(self, draft: Draft) -> None:
        name, does = self.fresh(self.theme.wonders, by=lambda one: one[0])
        things = loot(self._coins(15), "a potion of healing", name)
        draft.notes.append(f"**Treasure.** {sentence(draft.room.nook)}: {things}. {does}")

    def _lair(self, draft: Draft) -> None:
        villain, followers = (
            self.outline.words["villain"],
            self.band(self.outline.creatures[draft.key]),
        )
        self.last_stand = self.sizer.last_stand(villain, self.plot.attack, followers)
        draft.aloud.append(self.plot.seen)
        draft.notes += [
            f"**Talking to {{villain}}.** {self.plot.parley}",
            f"**Foes.** If it comes to a fight, the party faces {foes(self.last_stand, villain)}.",
            f"**The weakness** is {{bane}} (see room {self.outline.key_of('bane')}). "
            + self.plot.bane_does,
        ]
        draft.hidden += [self.plot.prize, self._coins(12), self.fresh(self.theme.valuables)]

    def _doors(self, draft: Draft) -> None:
        if draft.key == self.layout.vault:
            return
        for way in self.layout.ways_from(draft.key):
            if way.there == self.layout.vault:
                draft.aloud.append(f"The sign of the {{door_mark}} is on the {way.facing} wall.")
                draft.notes.append("**Secret.** Pressing the {door_mark} swings the wall open.")
            elif way.secret:
                tell, opens = self.outline.crack
                draft.notes.append(f"**A secret way {way.facing}.** {tell} {opens}")
            elif way.kind == "locked" and draft.key != self.layout.lair:
                draft.notes.append(
                    f"**The {way.facing} door** needs the iron key "
                    f"(see room {self.outline.key_of('key')}). It can be picked ({{DEX lock}}). "
                    "If it is broken down, {villain} is ready for them."
                )

    def _coins(self, handfuls: int) -> str:
        return f"{sum(self.dice.d(10) for _handful in range(handfuls))} sp"
