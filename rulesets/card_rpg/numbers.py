"""What follows from a sheet: the hand, the dice for each skill, and how someone is doing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from pydantic import BaseModel

from rulesets import engine
from rulesets.card_rpg.cards import RESISTANCE, STATUS_FOR, Face
from rulesets.card_rpg.sheet import INJURIES_TO_BE_OUT, FoeState, Sheet
from rulesets.card_rpg.skills import SKILLS, SkillName, mean_highest, with_edge, written
from rulesets.card_rpg.state import Character, Effect, Options, State, Task
from rulesets.engine import Stat, Sum, Vitals, add_up
from rulesets.engine.things import Edge, bonuses

Using = Literal["own", "giant", "animal"]
Status = Literal["ok", "out", "dead", "beaten"]
SPARE_DIE = 4


class Derived(BaseModel):
    hand: list[str]
    status: Status
    injuries: int
    dice: dict[SkillName, list[int]]  # with the dice of held cards, but of no passing power
    successes_left: int | None = None


View: TypeAlias = engine.View[Sheet, Derived, State, Options]
Seen: TypeAlias = engine.CharacterView[Sheet, Derived]


class Handful(NamedTuple):
    """The dice for one roll, by where they come from."""

    sources: list[tuple[str, Sequence[int]]]
    edge: Edge | None = None

    @property
    def dice(self) -> list[int]:
        return with_edge([sides for _, pool in self.sources for sides in pool], self.edge)

    @property
    def text(self) -> str:
        text = " + ".join(f"{name} {written(pool)}" for name, pool in self.sources if pool)
        return f"{text}, with {self.edge}" if self.edge else text


def foe_numbers(sheet: Sheet) -> FoeState:
    """Any NPC can be faced. One that was given no numbers is an ordinary foe."""
    return sheet.foe or FoeState()


def target_of(foe: Character | Seen) -> Sum:
    """With its cards, and the statuses that it bears as conditions."""
    assert foe.data is not None
    helps = [*foe.data.helps("target"), *bonuses(foe.held, "target")]
    return add_up([("", foe_numbers(foe.data).target), *helps])


def status_of(character: Character) -> Status:
    sheet = character.data
    if character.unhired_npc or sheet.profession is None:
        dead = any(one.name == STATUS_FOR["death"].name for one in character.conditions)
        return "ok" if foe_numbers(sheet).left and not dead else "beaten"
    return "dead" if sheet.count("death") else "out" if sheet.out else "ok"


def derive(character: Character) -> Derived:
    sheet = character.data
    if character.unhired_npc or sheet.profession is None:
        foe = foe_numbers(sheet)
        return Derived(
            hand=[held.name for held in sheet.hand] + [RESISTANCE.name] * foe.resistance,
            status=status_of(character),
            injuries=0,
            dice={},
            successes_left=foe.left,
        )
    hand, own = sheet.hand, sheet.own_dice()
    boosters = [face for held in hand if (face := held.face).boosts]
    return Derived(
        hand=[sheet.profession.title(), *(held.name for held in hand)],
        status=status_of(character),
        injuries=sheet.count("injury"),
        dice={
            skill: [*own[skill], *(face.die for face in boosters if skill in face.boosts)]
            for skill in SKILLS
        },
    )


def vitals(character: Character, derived: Derived) -> Vitals:
    sheet, down = character.data, derived.status != "ok"
    if derived.successes_left is not None:
        foe, target = foe_numbers(sheet), target_of(character)
        return Vitals(
            "beaten" if down else "weakened" if foe.taken else "fresh",
            down=down,
            defeated=down,
            summary="Foe",
            stats=[
                Stat("Target", str(target.total), target.text if target.parts[1:] else ""),
                Stat("To beat", f"{foe.left}/{foe.successes}"),
                *([Stat("Resistance", str(foe.resistance))] if foe.resistance else []),
            ],
        )
    faces = [held.face for held in sheet.hand]
    afflicted = any(face.kind == "status" for face in faces)
    well = "injured" if derived.injuries else "afflicted" if afflicted else "well"
    playable = [face.name for face in faces if face.use != "held"]
    return Vitals(
        {"dead": "dead", "out": "out of the scene"}.get(derived.status, well),
        down=down,
        defeated=derived.status == "dead",
        summary=" ".join(
            [*(held.name for held in sheet.cards if held.face.kind == "heritage"), derived.hand[0]]
        ),
        stats=[
            Stat("Cards", str(len(playable)), ", ".join(playable)),
            Stat("Injuries", str(derived.injuries), _explain_hardiness(sheet)),
        ],
    )


def _explain_hardiness(sheet: Sheet) -> str:
    if not sheet.hardiness:
        return ""
    cards = add_up([("", INJURIES_TO_BE_OUT), *sheet.helps("injuries")])
    return f"Out at {sheet.out_at} = {cards.plus('house rule', sheet.out_at - cards.total).text}"


def effect_on(state: State, character_id: str, role: str) -> Effect | None:
    return next((one for one in state.effects if one.on == character_id and one.role == role), None)


def ways_to_fight(sheet: Sheet, state: State, character_id: str) -> list[Using]:
    """The dice that a character can choose between for Violence, the default first."""
    ways: list[Using] = ["own"]
    if giant := effect_on(state, character_id, "giant"):
        form = effect_on(state, character_id, "form")
        usual = sheet.own_dice().get("violence", [])
        own = mean_highest([form.die]) if form else mean_highest(usual)
        ways.insert(0 if mean_highest([giant.die]) > own else 1, "giant")
    if effect_on(state, character_id, "animal"):
        ways.append("animal")
    return ways


def handful(
    sheet: Sheet,
    state: State,
    character_id: str,
    skill: SkillName,
    using: Using | None = None,
    faces: Sequence[Face] | None = None,
) -> Handful:
    """`faces` are those of the hand, for a caller who asks about many skills."""
    base: tuple[str, Sequence[int]] = (
        (sheet.profession or "").title(),
        sheet.own_dice().get(skill, []),
    )
    if faces is None:
        faces = [held.face for held in sheet.hand]
    extra: list[tuple[str, Sequence[int]]] = [
        (face.name, [face.die]) for face in faces if skill in face.boosts
    ]
    if skill == "violence":
        using = using or ways_to_fight(sheet, state, character_id)[0]
        if shape := effect_on(state, character_id, "form" if using == "own" else using):
            base = shape.card, [shape.die]
        if using == "animal":
            return Handful([base])
        if frenzy := effect_on(state, character_id, "frenzy"):
            extra.append((frenzy.card, [frenzy.die]))
    return Handful([base, *extra])


def handful_for(
    sheet: Sheet, state: State, character_id: str, task: Task, using: Using | None = None
) -> Handful:
    pool = handful(sheet, state, character_id, task.skill, using)
    spare = task.spare_die and not pool.dice
    return Handful([("the GM’s spare", [SPARE_DIE])] if spare else pool.sources, task.edge)


def bonus(sheet: Sheet, task: Task, using: Using | None = None, *, cards: bool = True) -> Sum:
    """Cards do not help an animal."""
    injuries = sheet.count("injury") if task.injured and using != "animal" else 0
    helps = [] if not cards or using == "animal" else [*sheet.helps(task.skill), *task.aided]
    return add_up([*helps, ("situation", task.modifier), ("injuries", -injuries)])
