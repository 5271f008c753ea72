"""What a GM may ask a forecast about: the fight at the table, or a prepared encounter."""

from django.utils.translation import gettext as _

from rulesets.engine import Forbidden, Seat
from rulesets.engine.documents import TABLE
from rulesets.engine.game import AnyCharacter
from rulesets.engine.rpg.numbering import split_number
from sheets.core.state import TableState
from sheets.forecasts.playing import Question, question_about
from sheets.prep.models import Encounter
from sheets.prep.services import encounters, prepared


def question_for(
    table: TableState,
    seat: Seat,
    encounter_id: str | None = None,
    *,
    line: str = "",
    tuning: bool = False,
) -> Question:
    """Allies fight beside the party, and those who are neutral stay out."""
    if not seat.is_gm:
        raise Forbidden(_("Only the GM can ask for a forecast."))
    game, seen = table.snapshot.game, table.snapshot.view(seat).characters
    here = [one for one in game.characters.values() if not (one.absent or seen[one.id].defeated)]
    party = [one for one in here if one.with_party]
    planned = bool(encounter_id or line)
    fight = None if planned else game.fight
    if planned:
        if encounter_id:
            handfuls = encounters.foes_of(prepared.find(Encounter, table, seat, encounter_id))
        else:
            handfuls = encounters.read_foes(table, seat, line)
        # Every kind keeps its place, so that a tuned mix lines up with the encounter.
        kinds = [(one.file.character, one.number) for one in handfuls]
        foes = [(one, count if one.is_foe else 0) for one, count in kinds]
        if not (encounter_id and any(one.encounter == encounter_id for one in party)):
            party += [one for one, count in kinds if one.with_party for _copy in range(count)]
    else:
        foes = [(one, 1) for one in here if one.is_foe]
    if fight:
        party = [one for one in party if one.id in fight.order]
        foes = [(one, 1) for one, _count in foes if one.id in fight.order]
    if tuning and not planned:
        foes = _by_kind([one for one, _count in foes])
    under_way = fight is not None and not tuning
    return question_about(table.ruleset, table.image[TABLE], party, foes, under_way=under_way)


def _by_kind(foes: list[AnyCharacter]) -> list[tuple[AnyCharacter, int]]:
    """Goblin 1 and Goblin 2 are two of a kind, and the first stands for both."""
    kinds: dict[str, list[AnyCharacter]] = {}
    for foe in foes:
        kinds.setdefault(split_number(foe.name)[0], []).append(foe)
    return [(same[0].model_copy(update={"name": kind}), len(same)) for kind, same in kinds.items()]
