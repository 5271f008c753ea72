"""A saved encounter as a PDF."""

from django.http import HttpResponse

from sheets.core.access import Sitting
from sheets.paper import jobs
from sheets.paper.encounter import encounter_sheets, print_on_one_page
from sheets.pdf.pages import Options
from sheets.prep.models import Encounter
from sheets.prep.services import encounters, prepared


def encounter_pdf(sitting: Sitting, encounter_id: str, options: Options) -> HttpResponse:
    table = sitting.table
    encounter = prepared.find(Encounter, table, sitting.seat, encounter_id)
    party = [one for one in table.snapshot.game.characters.values() if not one.unhired_npc]
    coming = [one for one in encounters.foes_of(encounter) if one.number]
    foes = [(one.file, one.number, one.hidden) for one in coming]
    rolled = ", ".join(f"{one.dice} × {one.file.character.name}" for one in coming if one.dice)
    notes = "\n\n".join(filter(None, [rolled, encounter.text]))
    sheets = encounter_sheets(
        table.ruleset, encounter.name, notes, foes, party, sitting.view.options
    )
    return jobs.pdf_response(jobs.Job(encounter.name, sheets, options), print_on_one_page)
