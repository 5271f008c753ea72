"""The end of the round, when all the waiting hits are dealt together."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.d20_adventure import health, hits
from rulesets.d20_adventure.numbers import Character, Play
from rulesets.d20_adventure.state import Hit
from rulesets.engine import ALL_BUT_GM, GM_ONLY, Roll, action, add_up
from rulesets.engine.rpg import fights


def deal(play: Play, due: Sequence[Hit]) -> None:
    """Roll the saves that are still open, then every damage die; then apply hit after hit."""
    with play.together():
        saves = [(hit, hits.roll_save(play, hit)) for hit in due if hit.save == "allowed"]
    for hit, tried in saves:
        hits.settle_save(play, hit, tried)
    standing = [hit for hit in due if hit in play.game.state.hits]
    with play.together():
        rolls = [_roll_damage(play, hit) for hit in standing]
    for hit, roll in zip(standing, rolls, strict=True):
        hits.forget(play, hit)
        _apply(play, hit, roll)


def _roll_damage(play: Play, hit: Hit) -> Roll:
    roller = hits.parties(play, hit)[0]
    target = play.game.characters[hit.target]
    # Nobody at the table may be asked to pick up a die on account of a hidden foe.
    if target.hidden:
        roller = target
    bonus = add_up(hit.bonuses)
    if hit.called and hit.called[0] == hit.dice:  # armor may have made the die smaller since
        return Roll(
            total=hit.called[1] + bonus.total,
            arithmetic=f"{hit.called[1]} on {hit.dice}{bonus.terms}, called out",
            label="Damage",
            roller=roller.id if roller else None,
        )
    return play.roll(roller, hit.dice, "Damage", bonus)


def _apply(play: Play, hit: Hit, roll: Roll) -> None:
    target, amount = play.game.characters[hit.target], hit.amount(roll.total)
    attacker = play.game.characters.get(hit.attacker or "")
    unseen = attacker is not None and attacker.hidden and not target.hidden
    left = health.hp_left(max(0, target.data.hp - amount), target)
    how = [hit.weapon, "a critical hit" * hit.critical, "halved by a save" * hit.halved]
    how.append("against armor that is proof" * hit.proof)
    play.say(
        "unseen-hit" if unseen else "damage",
        f"{target.name} takes {amount} damage "
        + (f"from {attacker.name}." if attacker else f"({hit.weapon})."),
        about=hits.parties(play, hit)[::-1],
        rolls=[roll],
        detail=f"{', '.join(filter(None, how))}. {left}",
        tone="good" if target.is_foe else "bad",
        data={"amount": amount, "by": hit.attacker},
        to=GM_ONLY if unseen else None,
    )
    if unseen:
        play.revealed = True
        # The players see the wound, but not its cause. The GM has been told of it already.
        told = len(play.events)
        health.tell_of_damage(play, target, amount)
        seen = [event for event in play.events[told:] if event.audience != GM_ONLY]
        play.events[told:] = [event.model_copy(update={"audience": ALL_BUT_GM}) for event in seen]
    health.wound(play, target, amount)


def deal_all(play: Play) -> None:
    deal(play, list(play.game.state.hits))


def before_fight_ends(play: Play) -> bool:
    deal_all(play)
    return True


def before_leaving(play: Play, leaver: Character) -> None:
    """Whoever leaves the table still lands their hits, and takes no more."""
    for hit in [one for one in play.game.state.hits if one.target == leaver.id]:
        hits.forget(play, hit)
    deal(play, [one for one in play.game.state.hits if one.attacker == leaver.id])
    play.game.prompts = [one for one in play.game.prompts if one.data.get("character") != leaver.id]


@action("deal-damage", "Deal the damage", who="gm", when=hits.none_waiting, choices=hits.waiting)
def deal_damage(play: Play, params: hits.SomeHits) -> None:
    deal(play, [hits.find(play, params.hit)] if params.hit else list(play.game.state.hits))


def _next_turn(play: Play) -> None:
    """A round can end while a hidden foe's turn is open. Its hits then follow when it is done."""
    fight = play.game.fight
    if play.seat.is_gm and fight and fight.turns and fight.turns[0].round < fight.round:
        latecomer = fight.turns[0].character
        deal(play, [one for one in play.game.state.hits if one.attacker == latecomer])
    fights.next_turn.apply(play)


next_turn = replace(fights.next_turn, apply=_next_turn)
