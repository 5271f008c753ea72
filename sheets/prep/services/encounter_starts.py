"""Bringing an encounter to the table: its own foes, once, against the party and its allies."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from rulesets.engine import GM_ONLY, Dice, Event, Refusal, Request, Seat, turns
from rulesets.engine.documents import differences
from rulesets.engine.game import AnyCharacter
from rulesets.engine.perform import Outcome, change, perform
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.foes import join_running_fight
from rulesets.engine.views import Snapshot
from sheets.core import log
from sheets.core.writing import locked
from sheets.prep.models import Encounter
from sheets.prep.services import encounters, prepared
from sheets.prep.services.foes import Arrival


def standing(snapshot: Snapshot, gm: Seat) -> list[AnyCharacter]:
    """The NPCs at the table that an encounter brought on, and that are not yet beaten."""
    seen = snapshot.view(gm).characters
    brought = [one for one in snapshot.game.characters.values() if one.npc and one.encounter]
    return [one for one in brought if not seen[one.id].defeated]


def start(
    table_id: str, seat_id: str, encounter_id: str, *, fight: bool = True, key: str = ""
) -> list[Event]:
    """Bring on those who are not here yet, and start a fight or join the one that is running."""
    with locked(table_id) as writer:
        seat, before = writer.table.seat(seat_id), writer.table.snapshot
        encounter = prepared.find(Encounter, writer.table, seat, encounter_id)
        if earlier := writer.earlier(seat, "start-encounter", key):
            return log.events_for(seat, earlier)
        named = {"name": encounter.name}
        if not (handfuls := [one for one in encounters.foes_of(encounter) if one.number]):
            raise Refusal(_("%(name)s has no foes yet.") % named)
        placed = [one for one in standing(before, seat) if one.encounter == encounter.id]
        # Once its foes are beaten it can be run again, without a second innkeeper.
        sides_here = {one.side for one in placed}
        coming = [one for one in handfuls if one.file.character.side not in sides_here]
        running = before.game.fight
        waiting = [one for one in placed if not (running and one.id in running.order)]
        fight = fight and before.ruleset.fights is not None
        if not coming and not (fight and any(_would_fight(one, bool(running)) for one in waiting)):
            raise Refusal(_("Everyone from %(name)s is here already.") % named)

        arrival = Arrival(coming, encounter.id)

        def arrive(play: AnyPlay) -> list[AnyCharacter]:
            play.say("encounter", f"Encounter: {encounter.name}.", to=GM_ONLY)
            return [*(play.game.characters[one.id] for one in waiting), *arrival.bring_on(play)]

        outcome = with_fight(before, seat, arrive, fight=fight)
        return arrival.record(writer, seat, "start-encounter", outcome, key)


def with_fight(
    before: Snapshot, gm: Seat, arrive: Callable[[AnyPlay], list[AnyCharacter]], *, fight: bool
) -> Outcome:
    """Those whom `arrive` gives join the fight, or start one in which no other foes take part."""
    combatants: list[str] = []

    def rule(play: AnyPlay) -> None:
        own = arrive(play)
        if fight and play.game.fight:
            join_running_fight(play, own)
        elif fight:
            combatants.extend(_combatants(play, own))

    outcome = change(before, gm, rule, Dice())
    if not combatants:
        return outcome
    # As an action of its own, so that players who roll real dice are asked for initiative.
    request = Request(action="start-fight", params={"who": combatants})
    begun = perform(outcome.snapshot, gm, request, Dice())
    changes = differences(before.image, begun.snapshot.image)
    return Outcome(begun.snapshot, outcome.events + begun.events, changes, True, begun.play)


def _would_fight(npc: AnyCharacter, running: bool) -> bool:
    return npc.is_foe or (running and npc.with_party)


def _combatants(play: AnyPlay, own: Sequence[AnyCharacter]) -> list[str]:
    if not (foes := [one.id for one in own if one.is_foe]):
        return []
    everyone = play.game.characters.values()
    return [one.id for one in everyone if one.with_party and not turns.is_gone(play, one)] + foes
