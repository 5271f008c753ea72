"""Turn order.

A hidden foe's turn must look like no turn at all to the players. So when one comes up, the turn
of the next visible combatant begins with it, and both stay open in `fight.turns`: the GM's screen
shows the first, the players' screens the first that they can see.
"""

from collections.abc import Sequence
from typing import Literal

from rulesets.engine import conditions
from rulesets.engine.actions import Reason
from rulesets.engine.game import AnyCharacter, Fight, Turn
from rulesets.engine.house import is_on
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal, out_of_turn
from rulesets.engine.ruleset import FightRules, Vitals
from rulesets.engine.side_initiative import by_side
from rulesets.engine.thing import refill
from rulesets.engine.views import AnyCharacterView, AnyView

TIE_BREAKS = 2**30


def vitals_of(play: AnyPlay, character: AnyCharacter) -> Vitals:
    rules = play.ruleset.character_rules
    return rules.vitals(character, rules.derive(character))


def is_defeated(play: AnyPlay, character: AnyCharacter) -> bool:
    return vitals_of(play, character).defeated


def is_gone(play: AnyPlay, character: AnyCharacter) -> bool:
    vitals = vitals_of(play, character)
    return character.absent or (vitals.defeated and not vitals.may_rally)


def is_unfinished(play: AnyPlay, character: AnyCharacter) -> bool:
    return vitals_of(play, character).unfinished


def why_not_walk_away(view: AnyView, actor: AnyCharacterView) -> Reason:
    """Whoever is down stays where their turns still come round, unless the GM takes them out."""
    if view.ruleset.fights and actor.down and not (actor.defeated or actor.absent):
        return out_of_turn(f"{actor.name} is {actor.health}, and cannot walk away. Ask the GM.")
    return None


def why_not_their_turn(view: AnyView, actor: AnyCharacterView) -> Reason:
    """Outside a fight anyone may act; in one, only a combatant whose turn is open."""
    if view.fight is None or actor.id in view.fight.spent:
        return None
    if actor.id not in view.fight.order:
        return out_of_turn(f"{actor.name} is not in the fight.")
    return out_of_turn(f"It is not {actor.name}’s turn.")


def spend(play: AnyPlay, actor: AnyCharacter, what: str) -> None:
    if play.paid:
        return
    if play.game.fight and (turn := play.game.fight.turn_of(actor.id)):
        turn.spent.append(what)


def current(play: AnyPlay) -> Fight:
    if play.game.fight is None:
        raise Refusal("There is no fight.")
    return play.game.fight


def start(play: AnyPlay, combatants: Sequence[AnyCharacter]) -> None:
    play.game.fight = Fight()
    play.say("fight-start", "A fight begins.")
    draw_order(play, combatants)
    settle(play)


def draw_order(play: AnyPlay, combatants: Sequence[AnyCharacter]) -> None:
    """Roll initiative and put each combatant in place, without moving anyone else."""
    fight = current(play)
    with play.together():
        if is_on(play.game.options, "initiative_by_side"):
            rolled = by_side(play, fight, combatants)
        else:
            rolled = [_rules(play).initiative(play, one) for one in combatants]
    fight.order = [key for key in fight.order if key not in {one.id for one in combatants}]
    for combatant, initiative in zip(combatants, rolled, strict=True):
        rank = fight.ranks[combatant.id] = [*initiative.rank, play.chance.below(TIE_BREAKS)]
        if initiative.shown is not None:
            fight.initiative[combatant.id] = initiative.shown
        slower = (at for at, key in enumerate(fight.order) if fight.ranks[key] < rank)
        fight.order.insert(next(slower, len(fight.order)), combatant.id)


def join(play: AnyPlay, combatant: AnyCharacter) -> None:
    combatant.absent = False
    play.say("join-fight", f"{combatant.name} joins the fight.", about=[combatant])
    draw_order(play, [combatant])
    settle(play)


def end_turn(play: AnyPlay, turn: Turn) -> None:
    _start_if_owed(play, turn)
    current(play).turns.remove(turn)
    _expire(play, turn.character, "end")
    settle(play)


def settle(play: AnyPlay) -> None:
    """Begin turns until the GM and the players each have one to look at."""
    fight, characters = current(play), play.game.characters
    if fight.turns:
        _start_if_owed(play, fight.turns[0])
    for _ in range(2 * len(fight.order)):
        if any(not characters[turn.character].hidden for turn in fight.turns):
            return
        able = [characters[key] for key in fight.order if not is_defeated(play, characters[key])]
        if not able or (fight.turns and all(one.hidden for one in able)):
            return
        at = fight.order.index(fight.cursor) + 1 if fight.cursor else 0
        if at == len(fight.order):
            _end_round(play, fight)
            at = 0
        if fight.order[at] in fight.moved:
            fight.cursor = fight.order[at]  # they have had this round's turn
        else:
            begin_turn(play, characters[fight.order[at]])


def begin_turn(play: AnyPlay, combatant: AnyCharacter) -> None:
    fight = current(play)
    fight.cursor = combatant.id
    # A delayed or repeated turn must not count twice against durations or a dying character.
    first_this_round = fight.begun.get(combatant.id) != fight.round
    fight.begun[combatant.id] = fight.round
    takes_turn = not is_defeated(play, combatant)
    if takes_turn:
        fight.turns = [turn for turn in fight.turns if turn.character != combatant.id]
        fight.turns.append(Turn(character=combatant.id, round=fight.round))
        play.say("turn", f"{combatant.name}’s turn.", about=[combatant], tone="quiet")
    if first_this_round:
        _expire(play, combatant.id, "start")
        if not takes_turn:
            _expire(play, combatant.id, "end")
        else:
            _start(play, fight.turns[-1])


def _start(play: AnyPlay, turn: Turn) -> None:
    if (on_turn_start := _rules(play).on_turn_start) is None:
        return
    combatant = play.game.characters[turn.character]

    def traces() -> tuple[object, ...]:
        game = play.game
        return len(play.events), len(game.prompts), combatant.model_dump(), game.state.model_dump()

    early = traces() if turn is not current(play).turns[0] else None
    on_turn_start(play, combatant)
    turn.start = "idle" if early and early == traces() else "done"


def _start_if_owed(play: AnyPlay, turn: Turn) -> None:
    if turn.start == "owed":
        _start(play, turn)


def take_out(fight: Fight, character_id: str) -> None:
    """Lift someone out of the order, so that play goes on from where they stood."""
    at = fight.order.index(character_id)
    if fight.cursor == character_id:
        fight.cursor = fight.order[at - 1] if at else None
    fight.order.remove(character_id)
    fight.moved = [key for key in fight.moved if key != character_id]
    fight.turns = [turn for turn in fight.turns if turn.character != character_id]


def leave(play: AnyPlay, leavers: Sequence[AnyCharacter]) -> None:
    fight = play.game.fight
    if fight is None:
        return
    fighters = [one for one in leavers if one.id in fight.order]
    for key in [one.id for one in fighters]:
        if fight.turn_of(key):
            _expire(play, key, "end")
        at, was_up = fight.order.index(key), fight.cursor == key
        take_out(fight, key)
        following = _visible(play, fight.order[at:] + fight.order[:at])
        conditions.hand_over(play.game, key, next(iter(following), None), extra=int(was_up))
        # `begun` stays, so that coming back in the same round is no fresh start.
        fight.ranks.pop(key)
        fight.initiative.pop(key, None)
    # A fight that went on with nobody in sight would tell of the hidden.
    emptied = any(not one.hidden for one in fighters) and not _visible(play, fight.order)
    if fighters and (emptied or not fight.order):
        ask_to_end(play)
    elif fighters:
        settle(play)


def _visible(play: AnyPlay, keys: Sequence[str]) -> list[str]:
    return [key for key in keys if not play.game.characters[key].hidden]


def move(fight: Fight, character_id: str, before: str | None) -> None:
    """Change the order. Whoever is active stays so, and whoever was next still is."""
    at = fight.order.index(character_id)
    others = [key for key in fight.order if key != character_id]
    place = others.index(before) if before else len(others)
    if character_id in fight.moved:
        fight.moved.remove(character_id)
    if fight.cursor == character_id and place != at:
        fight.cursor = others[at - 1] if at else None
    fight.order = [*others[:place], character_id, *others[place:]]
    reached = fight.order.index(fight.cursor) if fight.cursor else -1
    turn = fight.turn_of(character_id)
    if turn and turn.round == fight.round and place > reached:
        fight.moved.append(character_id)


def ask_to_end(play: AnyPlay) -> None:
    on_end = _rules(play).on_end
    if on_end is None or on_end(play):
        end(play)


def end(play: AnyPlay) -> None:
    fight = current(play)
    for key in fight.order:
        conditions.hand_over(play.game, key, None)
    play.game.fight = None
    if play.ruleset.things and play.ruleset.things.fight_is_scene:
        for character in play.game.characters.values():
            refill(character.held, "scene")
    rounds = f"{fight.round} round{'s' if fight.round > 1 else ''}"
    play.say("fight-end", f"The fight ends after {rounds}.", data={"rounds": fight.round})


def _end_round(play: AnyPlay, fight: Fight) -> None:
    if on_round_end := _rules(play).on_round_end:
        on_round_end(play)
    fight.round += 1
    fight.moved = []
    play.say("round", f"Round {fight.round}.", tone="quiet")


def _expire(play: AnyPlay, anchor_id: str, edge: Literal["start", "end"]) -> None:
    for bearer, condition in conditions.expire(play.game, anchor_id, edge):
        text = f"{bearer.name} loses a condition: {condition.name}."
        play.say("condition-end", text, about=[bearer])


def _rules(play: AnyPlay) -> FightRules:
    assert play.ruleset.fights is not None
    return play.ruleset.fights
