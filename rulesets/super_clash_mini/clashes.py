"""Opposed checks. An attack is one that hurts."""

from typing import NamedTuple

from rulesets.engine import (
    Choice,
    Choices,
    Prompt,
    PromptView,
    Reason,
    Refusal,
    Roll,
    action,
    against_rules,
    question,
    turns,
    unaimed,
)
from rulesets.super_clash_mini.checks import (
    PoolChoice,
    cannot_act,
    chosen_pool,
    pool_choices,
    roll_pool,
    successes,
    using,
)
from rulesets.super_clash_mini.effects import Impact, land
from rulesets.super_clash_mini.fighting import cannot_take_turn, others
from rulesets.super_clash_mini.health import answers_alone, pay_what_is_owed
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View
from rulesets.super_clash_mini.owing import rolling_sheet, why_owing
from rulesets.super_clash_mini.pools import Kit, Pool, acting_side_wins, damage_of, largest_pool
from rulesets.super_clash_mini.sheet import Panel

UNSEEN = "Something unseen"
_HITS = ["BAP!", "POW!", "WHAM!", "KRAK!", "THOOM!", "KA-BLAM!"]
_MISSES = ["WHIFF!", "SWISH!", "KLANG!", "ZING!"]


class Challenge(NamedTuple):
    """The acting side's half of a clash."""

    actor: Character | None  # None if the players may not know who
    how: str  # " with Flight"
    successes: int
    impact: Impact | None  # None in a contest, which hurts nobody

    @property
    def harmful(self) -> bool:
        return self.impact is not None

    @property
    def name(self) -> str:
        return self.actor.name if self.actor else UNSEEN


class Clash(PoolChoice):
    target: unaimed.Target = None


def _answered_here(play: Play, defender: Character) -> bool:
    """Whoever types the defender's dice, and may, has chosen the largest pool for them."""
    return play.has_more_faces and (play.seat.is_gm or play.game.seat_of(defender) == play.seat)


def _clash_with_nobody(play: Play, actor: Character, pool: Pool, impact: Impact | None) -> None:
    roll = roll_pool(play, actor, pool, "Attack" if impact else "Contest")
    detail = f"It wins against {successes(roll.total)} or fewer"
    detail += f", for {max(0, impact.damage)} damage." if impact else "."
    deed = "attacks" if impact else "makes an opposed check"
    unaimed.tell(play, actor, f"{deed}{using(actor, pool)}", [roll], detail)


def clash(
    play: Play,
    actor: Character,
    rival: Character | None,
    pool: Pool,
    impact: Impact | None,
    how: str = "",
) -> None:
    if rival is None:
        _clash_with_nobody(play, actor, pool, impact)
        return
    harmful, kit = impact is not None, Kit(rival.held, "defense" if impact else "")
    with play.together():
        rolls = [roll_pool(play, actor, pool, "Attack" if harmful else "Contest")]
        if answers_alone(play, rival) or _answered_here(play, rival):
            pay_what_is_owed(play, rival)
            rolls.append(roll_pool(play, rival, largest_pool(rival.data, kit), "Defense"))
    challenge = Challenge(actor, how or using(actor, pool), rolls[0].total, impact)
    if len(rolls) == 2:
        _settle(play, challenge, rival, rolls)
        return
    verb = "attacks" if harmful else "takes on"
    text = f"{actor.name} {verb} {rival.name}{challenge.how}…"
    play.say("challenge", text, about=[actor, rival], rolls=rolls)
    if actor.hidden:
        challenge = challenge._replace(actor=None)
    play.ask(
        "defend",
        f"{challenge.name} {verb} {rival.name}: {successes(challenge.successes)} to beat.",
        character=rival,
        data={"successes": challenge.successes, "harmful": harmful},
        private={
            "actor": None if actor.hidden else actor.id,
            "how": "" if actor.hidden else challenge.how,
            **(impact.model_dump(mode="json", exclude_defaults=True) if impact else {}),
        },
    )


def _settle(play: Play, challenge: Challenge, rival: Character, rolls: list[Roll]) -> None:
    ours, theirs = challenge.successes, rolls[-1].total
    won, options, impact = acting_side_wins(ours, theirs), play.game.options, challenge.impact
    critical = impact is not None and impact.damage > 0 and options.is_critical(ours, theirs)
    damage = max(0, impact.damage + critical) if impact and won else 0
    if not challenge.harmful:
        sound = "YES!" if won else "NO WAY!"
        verb = "gets the better of" if won else "is foiled by"
    else:
        sounds = _HITS if won else _MISSES
        sound = sounds[(ours + theirs) % len(sounds)]
        verb = "lands a critical hit on" if critical else "hits" if won else "misses"
    caption = f"{challenge.name} {verb} {rival.name}{challenge.how if won else ''}."
    both = [challenge.actor, rival] if challenge.actor else [rival]
    play.say(
        "attack" if challenge.harmful else "opposed",
        f"{sound} {caption}",
        about=both,
        rolls=rolls,
        detail=f"{successes(ours)} against {theirs}."
        + (" A tie goes to the side that is acting." if ours == theirs else ""),
        tone="good" if won == rival.is_foe else "bad",
        data={"hit": won, "damage": damage} if challenge.harmful else {"success": won},
    )
    if not any(one.hidden for one in both):
        play.game.state.panel = Panel(
            sound=sound,
            caption=caption,
            characters=[one.id for one in both],
            successes=(ours, theirs),
        )
    if impact and won:
        land(play, rival, impact.model_copy(update={"damage": damage}))
    elif impact and options.is_fumble(ours, theirs):
        rival.data.advantage = True
        text = f"A fumble! By a house rule, {rival.name} has an advantage."
        play.say("advantage", text, about=[rival], tone="bad" if rival.is_foe else "good")


def _defense_choices(view: View, prompt: PromptView) -> Choices:
    return pool_choices(rolling_sheet(view, view.characters[prompt.character or ""]))


@question("defend", choices=_defense_choices)
def defend(play: Play, prompt: Prompt, params: PoolChoice) -> None:
    defender = play.game.characters[prompt.character or ""]
    play.check(why_owing(play.game.prompts, defender.id, defender.name), defender)
    actor = play.game.characters.get(prompt.private["actor"] or "")
    known = actor if actor and not actor.hidden else None
    data = prompt.data
    stored = {name: prompt.private[name] for name in Impact.model_fields if name in prompt.private}
    impact = Impact(**stored) if data["harmful"] else None
    challenge = Challenge(known, prompt.private["how"], data["successes"], impact)
    pool = chosen_pool(play, defender, params).meant_for("defense" if impact else "")
    roll = roll_pool(play, defender, pool, "Defense")
    _settle(play, challenge, defender, [roll])


def _clash_choices(view: View, actor: Seen) -> Choices:
    targets = [Choice(one.id, one.name) for one in others(view, actor)]
    return {**pool_choices(rolling_sheet(view, actor)), "target": targets}


def _nobody_to_face(view: View, actor: Seen) -> Reason:
    return None if view.solo or others(view, actor) else "Nobody else is standing."


def _rival(play: Play, actor: Character, params: Clash) -> Character | None:
    if (rival := unaimed.target_of(play, params.target)) is None:
        return None
    if rival is actor:
        raise Refusal("Choose somebody else.", field="target")
    if rival.data.knocked_out:
        play.check(against_rules(f"{rival.name} is already knocked out."), rival)
    if rival.absent:
        play.check(against_rules(f"{rival.name} is sitting out."), rival)
    return rival


def _cannot_attack(view: View, actor: Seen) -> Reason:
    return _nobody_to_face(view, actor) or cannot_take_turn(view, actor)


@action("attack", "Attack", when=_cannot_attack, choices=_clash_choices)
def attack(play: Play, actor: Character, params: Clash) -> None:
    rival = _rival(play, actor, params)
    turns.spend(play, actor, "attack")
    pool = chosen_pool(play, actor, params).meant_for("attack")
    clash(play, actor, rival, pool, Impact(damage=damage_of(actor.held).total))


def _cannot_oppose(view: View, actor: Seen) -> Reason:
    return _nobody_to_face(view, actor) or cannot_act(view, actor)


@action("opposed-check", "Make an opposed check", when=_cannot_oppose, choices=_clash_choices)
def opposed_check(play: Play, actor: Character, params: Clash) -> None:
    clash(play, actor, _rival(play, actor, params), chosen_pool(play, actor, params), None)
