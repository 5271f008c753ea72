"""What a card of the GM's own does to someone: harm, a cure, a status."""

from rulesets.card_rpg import harm
from rulesets.card_rpg.cards import Design, Leaves
from rulesets.card_rpg.flow import RESCUE, close_roll, prompts_of
from rulesets.card_rpg.hands import affliction_called, fresh_card
from rulesets.card_rpg.numbers import status_of
from rulesets.card_rpg.sheet import Held, free_name
from rulesets.card_rpg.state import Character, Play


def _status(play: Play, leaves: Leaves) -> Held:
    state = play.game.state
    known = fresh_card(state, leaves.name)
    if known and known.face.kind == "status" and leaves == Leaves(name=leaves.name):
        return known
    fields = {**leaves.model_dump(), "name": free_name(leaves.name), "kind": "status"}
    design = Design.model_validate({**fields, "affliction": affliction_called(state, leaves.name)})
    return Held(name=design.name, custom=design)


def give_status(play: Play, target: Character, held: Held) -> None:
    """A ward keeps it off, and only injuries pile up."""
    kind = held.face.affliction
    if reason := harm.why_warded(play, target, kind):
        play.say("ward", str(reason), about=[target], tone="good")
        return
    if kind != "injury":
        cards = target.data.cards
        cards[:] = [one for one in cards if (one.name, one.face.kind) != (held.name, "status")]
    harm.afflict(play, target, held)


def work_on(play: Play, design: Design, target: Character, extra: int = 0) -> None:
    """Ruling: whatever a card does against a foe counts as one success at least."""
    if design.clears:
        harm.cure(play, target, design.clears, design.cures)
    if target.unhired_npc and not design.is_kind:
        harm.score(play, target, max(1, design.harms) + extra)
    elif not target.unhired_npc:
        for _ in range(min(design.harms, target.data.out_at)):
            give_status(play, target, harm.status_card(play, "injury"))
    if design.leaves and status_of(target) not in ("beaten", "dead"):
        give_status(play, target, _status(play, design.leaves))


def carry_out_threat(play: Play, victim: Character) -> None:
    """A foe's card works once the roll to avoid it has failed, and no rescue is waited for."""
    roll = play.game.state.rolls.get(victim.id)
    threat = roll.task.threat if roll and not roll.success else None
    if threat and (threat.harms or threat.leaves) and not prompts_of(play, RESCUE, victim):
        close_roll(play, victim)
        work_on(play, threat, victim)
