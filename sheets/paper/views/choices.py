"""What the print page's address and form say."""

from dataclasses import dataclass

from django.http import HttpRequest
from pydantic import Field

from rulesets.engine import Ruleset, validated
from rulesets.engine.registry import all_rulesets
from sheets.core import games
from sheets.core.access import Sitting, sitting_at, sitting_with
from sheets.paper import jobs
from sheets.pdf.paper_size import given_in


class Choices(jobs.ForGame, jobs.ForCharacters):
    game: str = ""
    kind: jobs.Kind | None = None
    table: str = Field("", pattern="^[a-z0-9]*$")
    character: str = Field("", pattern="^[a-z0-9]*$")
    page: int = Field(1, ge=1)


def choices_of(request: HttpRequest) -> Choices:
    return validated(Choices, given_in(request))


@dataclass(frozen=True)
class Subject:
    """What is being printed for: a table that the caller sits at, or else a game."""

    ruleset: Ruleset
    sitting: Sitting | None = None

    @classmethod
    def of(cls, request: HttpRequest, choices: Choices) -> "Subject":
        if choices.character:
            sitting = sitting_with(request, choices.character)
            sitting.character(choices.character)
        elif choices.table:
            sitting = sitting_at(request, choices.table)
        else:
            return cls(games.seen_by(request, choices.game or all_rulesets()[0].id))
        return cls(sitting.table.ruleset, sitting)

    def kind(self, choices: Choices) -> jobs.Kind | None:
        """None is the sheets of a table's characters."""
        if choices.kind or (self.sitting and self.sitting.view.characters):
            return choices.kind
        return next(iter(jobs.kinds_of(self.ruleset)), "blank")

    def job(self, request: HttpRequest, choices: Choices) -> jobs.Job:
        kind, sitting = self.kind(choices), self.sitting
        if kind or not sitting:
            return jobs.game_job(self.ruleset, kind or "blank", choices, sitting)
        if choices.character:
            return jobs.character_job(request, sitting, choices.character, choices)
        return jobs.party_job(request, sitting, choices)
