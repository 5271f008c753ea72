"""From what a page or the API asks for, to sheets and their PDF."""

from collections.abc import Callable
from typing import Literal, NamedTuple, ParamSpec, TypeAlias, TypeVar

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from rulesets.engine import Refusal, Ruleset, Unknown
from sheets.base import workers
from sheets.base.addresses import shareable_url
from sheets.characters.models import Portrait
from sheets.characters.services import characters
from sheets.core.access import Sitting
from sheets.paper import sources
from sheets.pdf.document import Printed, PrintError
from sheets.pdf.pages import MAX_SHEETS, Options, Sheet, print_sheets
from sheets.pdf.replies import pdf_reply

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

Kind: TypeAlias = Literal["blank", "random", "reference", "extras"]
MAX_SEED = 10**18


class Finish(BaseModel):
    paper: Literal["a4", "letter"] = "a4"
    pencil: bool = Field(False, description="Leave what changes in play empty.")
    fillable: bool = Field(False, description="Make every value a form field.")

    @property
    def options(self) -> Options:
        return Options(self.paper, self.pencil, self.fillable)


class ForCharacters(Finish):
    qr: bool = Field(False, description="Add a QR code that leads to the live sheet.")


class ForGame(Finish):
    count: int = Field(
        6, ge=1, le=MAX_SHEETS, title="How many", description="How many random characters."
    )
    seed: int | None = Field(None, ge=0, le=MAX_SEED, description="Repeats a random batch.")


class Job(NamedTuple):
    name: str
    sheets: list[Sheet]
    options: Options


def kinds_of(ruleset: Ruleset) -> list[Kind]:
    offered: dict[Kind, object] = {
        "blank": ruleset.characters,
        "random": ruleset.characters,
        "reference": ruleset.characters and ruleset.characters.gm_reference,
        "extras": ruleset.printables,
    }
    return [kind for kind, on_offer in offered.items() if on_offer]


def _at(sitting: Sitting) -> sources.AtTable:
    return sources.AtTable(sitting.view.options, sitting.view.state)


def game_job(ruleset: Ruleset, kind: Kind, how: ForGame, sitting: Sitting | None = None) -> Job:
    """With the settings of the table that the caller sits at, if any."""
    table = _at(sitting) if sitting else sources.NO_TABLE
    if kind not in kinds_of(ruleset):
        raise Unknown(_("%(game)s has no such page to print.") % {"game": ruleset.name})
    match kind:
        case "blank":
            sheets = sources.blank_sheets(ruleset, table=table)
        case "random":
            sheets = in_worker(sources.random_sheets_of, ruleset.id, how.count, how.seed, table)
        case "reference":
            sheets = sources.reference_sheets(ruleset, table)
        case "extras":
            sheets = sources.extra_sheets(ruleset, table)
    return Job(f"{ruleset.id} {kind}", sheets, how.options)


def character_job(
    request: HttpRequest, sitting: Sitting, character_id: str, how: ForCharacters
) -> Job:
    sheet = sheet_of(request, sitting, character_id, how)
    return Job(sitting.character(character_id).name, [sheet], how.options)


def party_of(sitting: Sitting) -> list[str]:
    """Every player's character, also of those who missed the last session, then the hirelings."""
    seen = sorted(sitting.view.characters.values(), key=lambda one: one.npc)
    return [one.id for one in seen if not one.unhired_npc and one.data is not None]


def party_job(request: HttpRequest, sitting: Sitting, how: ForCharacters) -> Job:
    if not (party := party_of(sitting)):
        raise Refusal(_("This table has no characters to print yet."))
    sheets = [sheet_of(request, sitting, character_id, how) for character_id in party]
    return Job(sitting.table.name, sheets, how.options)


def bare_sheet(sitting: Sitting, character_id: str) -> Sheet:
    """Without the portrait and the player's name, which play does not change."""
    file = characters.as_file(sitting.table, sitting.seat, character_id)
    return sources.character_sheet(file.ruleset, file.character, file.notes, table=_at(sitting))


def sheet_of(
    request: HttpRequest, sitting: Sitting, character_id: str, how: ForCharacters
) -> Sheet:
    # Private notes stay off paper, which gets left on the table.
    file = characters.as_file(sitting.table, sitting.seat, character_id)
    link = shareable_url(request, reverse("character", args=[character_id])) if how.qr else ""
    player = sitting.character(character_id).player
    stored = Portrait.objects.filter(character_id=character_id).first()
    portrait = bytes(stored.image) if stored else None
    return sources.character_sheet(
        file.ruleset, file.character, file.notes, player, portrait, link, _at(sitting)
    )


def in_worker(
    function: Callable[Parameters, Result], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    try:
        return workers.run(function, *args, **kwargs)
    except PrintError as error:
        raise Refusal(str(error)) from error


def pdf_response(
    job: Job, draw: Callable[[list[Sheet], Options], Printed] = print_sheets
) -> HttpResponse:
    return pdf_reply(in_worker(draw, job.sheets, job.options), job.name)
