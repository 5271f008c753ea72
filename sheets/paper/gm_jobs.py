"""What a GM prints for a table that plays on paper: changed sheets, notes and random tables."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Malformed, Refusal, layout
from sheets.core import checks
from sheets.core.access import Sitting
from sheets.paper import changed, jobs
from sheets.pdf.pages import Sheet
from sheets.prep.models import GmNote
from sheets.prep.services import prepared
from sheets.random_tables import services as random_tables
from sheets.random_tables.models import RandomTable


class ForPrepared(jobs.Finish):
    id: str = Field("", description="Only this one.")


def changed_job(request: HttpRequest, sitting: Sitting, how: jobs.ForCharacters) -> jobs.Job:
    checks.require_gm(sitting.seat)
    if not (party := changed.characters(sitting)):
        raise Refusal(_("No sheet has changed, so there is nothing to print."))
    sheets = [jobs.sheet_of(request, sitting, key, how) for key in party]
    return jobs.Job(f"{sitting.table.name} changed", sheets, how.options)


def notes_job(sitting: Sitting, how: ForPrepared) -> jobs.Job:
    notes = _chosen(GmNote, sitting, how, _("There are no notes yet. Write them under Prepare."))
    pages = [
        Sheet(
            _page(sitting, one.name, layout.Panel(_("Notes"), [layout.Notes()], "feather")),
            one.text,
        )
        for one in notes
    ]
    return jobs.Job(notes[0].name if how.id else f"{sitting.table.name} notes", pages, how.options)


def random_tables_job(sitting: Sitting, how: ForPrepared) -> jobs.Job:
    none = _("There are no random tables yet. Make them under Prepare.")
    tables = _chosen(RandomTable, sitting, how, none)
    pages = [Sheet(_page(sitting, one.name, _rows(one))) for one in tables]
    name = tables[0].name if how.id else f"{sitting.table.name} tables"
    return jobs.Job(name, pages, how.options)


def _chosen(
    kind: type[prepared.P], sitting: Sitting, how: ForPrepared, none: str
) -> list[prepared.P]:
    if how.id:
        return [prepared.find(kind, sitting.table, sitting.seat, how.id)]
    if not (found := list(prepared.all_of(kind, sitting.table, sitting.seat))):
        raise Refusal(none)
    return found


def _page(sitting: Sitting, title: str, block: layout.Block) -> layout.Page:
    ruleset = sitting.table.ruleset
    blank = ruleset.at_table(sitting.view.options, ruleset.character_rules.printed_sheet, None)
    return layout.Page(blank.game, title, blank.look, [block], subtitle=_("For the GM’s eyes"))


def _rows(table: RandomTable) -> layout.Panel:
    try:
        read = random_tables.read(table.text)
    except Malformed as problem:
        sentence = _("Correct %(name)s under Prepare first. %(problem)s")
        raise Refusal(sentence % {"name": table.name, "problem": problem}) from None
    columns = [layout.Column(read.dice, 1, "center", bold=True), layout.Column(_("Result"), 8)]
    rows = layout.Listing(columns, [[row.span, row.text] for row in read.rows], min_rows=0)
    return layout.Panel(_("Roll %(dice)s") % {"dice": read.dice}, [rows], "dices")
