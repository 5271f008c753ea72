"""What a GM may ask a forecast about: the fight at the table, or a prepared encounter."""

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Seat
from rulesets.engine.documents import TABLE
from rulesets.engine.game import AnyCharacter
from rulesets.engine.rpg.numbering import split_number
from sheets.forecasts import Question, question_about
from sheets.models import Encounter
from sheets.services import encounters, prepared
from sheets.services.state import TableState


def question_for(
    table: TableState, seat: Seat, encounter_id: str | None = None, *, tuning: bool = False
) -> Question:
    if not seat.is_gm:
        raise Forbidden(_("Only the GM can ask for a forecast."))
    game, snapshot = table.snapshot.game, table.snapshot
    gone = {key for key, seen in snapshot.view(seat).characters.items() if seen.defeated}
    party = [one for one in game.party if one.id not in gone]
    fight = None if encounter_id else game.fight
    if encounter_id:
        encounter = prepared.find(Encounter, table, seat, encounter_id)
        foes = [(file.character, count) for file, count, _hidden in encounters.foes_of(encounter)]
    else:
        present = [one for one in game.characters.values() if one.npc and not one.absent]
        foes = [(one, 1) for one in present if one.id not in gone]
    if fight:
        party = [one for one in party if one.id in fight.order]
        foes = [(one, 1) for one, _count in foes if one.id in fight.order]
    if tuning and not encounter_id:
        foes = _by_kind([one for one, _count in foes])
    under_way = fight is not None and not tuning
    return question_about(table.ruleset, table.image[TABLE], party, foes, under_way=under_way)


def _by_kind(foes: list[AnyCharacter]) -> list[tuple[AnyCharacter, int]]:
    """Goblin 1 and Goblin 2 are two of a kind, and the first stands for both."""
    kinds: dict[str, list[AnyCharacter]] = {}
    for foe in foes:
        kinds.setdefault(split_number(foe.name)[0], []).append(foe)
    return [(same[0].model_copy(update={"name": kind}), len(same)) for kind, same in kinds.items()]
