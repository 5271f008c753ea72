"""The foe that a bare name stands for, and what to do when there is none."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Document, Malformed, Seat, bestiary
from rulesets.engine.fields import Line, Model
from rulesets.engine.files import CharacterFile
from rulesets.engine.rpg.foe_kinds import changed
from rulesets.engine.rpg.foe_line import name_of_one
from rulesets.engine.rpg.foes import MAX_NAME, Kinds, starters
from sheets.core.state import TableState
from sheets.prep.services import library

Origin = Literal["adventure", "library", "starters"]


class Match(NamedTuple):
    file: CharacterFile
    origin: Origin


class Matcher:
    """Looks in an adventure's own foes, then the GM's library, then the starter foes."""

    def __init__(self, table: TableState, seat: Seat, own: Kinds | None = None) -> None:
        self._kinds: Mapping[Origin, Kinds] = {
            "adventure": own or {},
            "library": library.own_kinds(table, seat),
            "starters": starters(table.ruleset),
        }

    def find(self, typed: str) -> Match | None:
        for origin, kinds in self._kinds.items():
            if name := bestiary.name_meant(typed, kinds):
                return Match(kinds[name](), origin)
        return None

    def version_of(self, converted: CharacterFile) -> CharacterFile | None:
        """The GM's own of one stat block. A table file may have brought it under another name."""
        name, kinds = converted.character.name, self._kinds["library"]
        names = [one for one in kinds if one.startswith(f"{name[:64]} (imported")]
        for one in filter(None, [bestiary.name_meant(name, kinds), *names]):
            if (file := kinds[one]()).notes == converted.notes:
                return changed(file, name=name)
        return None

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for kinds in self._kinds.values() for name in kinds))


class Answer(Model):
    """What an unknown foe is. The first of these that is given counts."""

    text: str = Field("", max_length=50_000, title="Stat block")
    like: Line = Field("", title="The same as", description="The name of a foe that is known.")
    stats: Document = Field({}, description="The numbers of a quick foe.")


def answered(table: TableState, matcher: Matcher, typed: str, answer: Answer) -> CharacterFile:
    """A foe under the name that was asked about, in the singular."""
    one = name_of_one(" ".join(typed.split()))[:MAX_NAME]
    name = one[:1].upper() + one[1:]
    if answer.text.strip():
        foes = {foe.block.name: foe for foe in bestiary.read_bestiary(table.ruleset, answer.text)}
        meant = bestiary.name_meant(typed, foes)
        if meant is None and len(foes) > 1:
            reason = _("None of these stat blocks is called %(name)s. Paste only its own.")
            raise Malformed(reason % {"name": name}, field="text")
        return changed(foes[meant or next(iter(foes))].file, name=name)
    if answer.like:
        if (match := matcher.find(answer.like)) is None:
            raise Malformed(_("There is no foe of that name."), field="like")
        edits = bestiary.FoeEdits(name=name, stats=answer.stats)
        return bestiary.edited(match.file, edits)
    return library.from_numbers(table.ruleset, library.QuickFoe(name=name, stats=answer.stats))
