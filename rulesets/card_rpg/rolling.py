"""One roll of a skill, from picking up the dice to the chance of a rescue."""

from rulesets.card_rpg import effects, harm
from rulesets.card_rpg.cards import Face
from rulesets.card_rpg.flow import (
    RESCUE,
    aim_at,
    close_roll,
    drop,
    in_sight,
    mark_acted,
    prompts_of,
)
from rulesets.card_rpg.numbers import Using, bonus, effect_on, handful_for, status_of, target_of
from rulesets.card_rpg.outcomes import carry_out_threat
from rulesets.card_rpg.sheet import Sheet
from rulesets.card_rpg.skills import SkillName, folded
from rulesets.card_rpg.state import Cast, Character, LastRoll, Lead, Options, Play, Task
from rulesets.engine import Die, Reason, Refusal, Roll, Sum, against_rules
from rulesets.engine.things import NO_EDGE, Edge
from rulesets.engine.totals import Tally


def task_for(
    play: Play,
    skill: SkillName,
    target: int | str | None,
    modifier: int = 0,
    injured: bool = False,
    edge: Edge | None = None,
) -> Task:
    """`target` is a number, a word such as "hard", or a foe."""
    options = play.game.options
    if edge and not options.advantage:
        raise Refusal(NO_EDGE, field="edge")
    task = Task(skill=skill, modifier=modifier, injured=injured, edge=edge)
    if not isinstance(target, str):
        task.target = options.tricky if target is None else target
    elif folded(target).title() in options.targets:
        task.target = options.targets[folded(target).title()]
    else:
        foe = aim_at(play, target)
        if not foe.unhired_npc:
            raise Refusal(f"{foe.name} is not a foe. Give a target number.", field="target")
        if status_of(foe) == "beaten":
            raise Refusal(f"{foe.name} is already beaten.", field="target")
        task.foe = foe.id
    return task


def describe_number(options: Options, target: int) -> str:
    word = next((word for word, number in options.targets.items() if number == target), "")
    return f"{word} {target}".strip()


def describe(play: Play, task: Task) -> str:
    if task.target is not None:
        return f"{task.skill.title()} against {describe_number(play.game.options, task.target)}"
    foe = in_sight(play, task.foe)
    return f"{task.skill.title()} against {foe.name if foe else 'a foe'}"


def number_to_reach(play: Play, task: Task) -> int:
    if task.target is not None:
        return task.target
    return target_of(play.game.characters[task.foe or ""]).total


def kept_highest(actor: Character, dice: list[Die], label: str, plus: Sum) -> Roll:
    best = max(dice, key=lambda die: die.face)
    for die in dice:
        die.kept = die is best
    return Roll(
        total=best.face + plus.total,
        dice=dice,
        expression=" ".join(f"d{die.sides}" for die in dice),
        arithmetic=f"{best.face}{plus.terms}",
        label=label,
        roller=actor.id,
    )


def rescuers(sheet: Sheet, roll: LastRoll | None) -> list[Face]:
    """The cards in hand that can turn this roll into a success."""
    if roll is None:
        return []
    faces = {held.name: held.face for held in sheet.hand}
    return [f for f in faces.values() if roll.can_be_rescued_by(f) and f.use != "held"]


def lacks_dice(name: str, skill: SkillName) -> Reason:
    return against_rules(f"{name} has no dice for {skill.title()}, so cannot roll it.")


def attempt(
    play: Play,
    actor: Character,
    task: Task,
    using: Using | None = None,
    cast: Cast | None = None,
    call: str | None = None,
) -> bool:
    """Roll. A success counts against the task's foe, unless a power rides on the roll."""
    state, skill = play.game.state, task.skill.title()
    if using in ("giant", "animal") and not (
        task.skill == "violence" and effect_on(state, actor.id, using)
    ):
        raise Refusal(f"{actor.name} has no {using}’s die for {skill}.", field="using")
    if not handful_for(actor.data, state, actor.id, task, using).dice:
        play.check(lacks_dice(actor.name, task.skill), actor)
        task.spare_die = True
    pool = handful_for(actor.data, state, actor.id, task, using)
    plus = bonus(actor.data, task, using)
    dice = play.throw(actor, pool.dice, skill, tally=Tally(highest=True, plus=plus.total))
    roll = kept_highest(actor, dice, skill, plus)
    roll.reading = pool.text
    options, best = play.game.options, max(die.face for die in dice)
    fumble = options.fumbles and best == 1
    success = roll.total >= number_to_reach(play, task) and not fumble
    tops = options.critical_hits and any(die.face == die.sides == best for die in dice)
    critical = tops and success and task.foe is not None
    if cast:
        cast.critical = critical
    aside = " A fumble!" if fumble else " A critical hit!" if critical else ""
    animal = actor.data.animal if using == "animal" else None
    foe = in_sight(play, task.foe)
    play.say(
        "check",
        f"{animal.name if animal else actor.name} {'succeeds' if success else 'fails'} at "
        f"{describe(play, task)}.{aside}",
        about=[actor, *([foe] if foe else [])],
        rolls=[roll],
        tone="good" if success else "bad",
        data={"success": success},
    )
    if state.lead and state.lead.by == actor.id:
        state.lead = None
    made = LastRoll(
        task=task, total=roll.total, success=success, cast=cast, call=call, fumble=fumble
    )
    conclude(play, actor, made, 1 + critical)
    if animal:
        close_roll(play, actor)  # the roll was the animal's, so no card of the player's follows it
        if not success and (fighting := effect_on(state, actor.id, "animal")):
            effects.end(play, fighting, f"{animal.name} is hurt, and fights no more.")
    return success


def conclude(play: Play, actor: Character, roll: LastRoll, successes: int = 1) -> None:
    close_roll(play, actor)
    play.game.state.rolls[actor.id] = roll
    mark_acted(play, actor)
    if promised := effect_on(play.game.state, actor.id, "lead"):
        effects.end(play, promised, f"Allies may use {actor.name}’s roll.")
        share_roll(play, actor)
    if roll.success and roll.cast is None and (foe := in_sight(play, roll.task.foe)):
        harm.score(play, foe, successes)
    refresh_rescue(play, actor)
    carry_out_threat(play, actor)


def share_roll(play: Play, leader: Character) -> None:
    state = play.game.state
    state.lead = Lead(by=leader.id, roll=state.rolls[leader.id].model_copy(update={"cast": None}))


def refresh_rescue(play: Play, actor: Character) -> None:
    """Ask about a failed roll for as long as a card in the hand can rescue it."""
    roll, asked = play.game.state.rolls.get(actor.id), prompts_of(play, RESCUE, actor)
    names = [face.name for face in rescuers(actor.data, roll)]
    if roll is None or not names:
        drop(play, asked)
    elif asked:
        asked[0].data["cards"] = names
    else:
        text = f"{actor.name} failed at {roll.task.skill.title()}. A card can rescue the roll."
        play.ask(RESCUE, text, character=actor, data={"cards": names})
