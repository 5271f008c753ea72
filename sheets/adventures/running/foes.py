"""From "1d4 giant rats" to initiative."""

import hashlib
from collections.abc import Sequence

from django.utils.translation import gettext as _

from rulesets.engine import GM_ONLY, Event, Forbidden, Malformed, Refusal, Ruleset, bestiary
from rulesets.engine.conversion import convert_foe, rules_of
from rulesets.engine.files import CharacterFile
from rulesets.engine.foreign import StatBlock
from rulesets.engine.game import AnyCharacter
from rulesets.engine.notation import parse
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import validated
from rulesets.engine.rolls import Die, Sides, faces_of
from rulesets.engine.rpg.foe_kinds import Handful, new_kind
from rulesets.engine.rpg.foe_line import MAX_HANDFUL, read_count
from rulesets.engine.rpg.foes import MAX_NAME
from sheets.adventures.reader.buttons import FoeGroup, FoesButton
from sheets.adventures.running.acting import TICKED, Doing
from sheets.adventures.running.tidying import clear_finished
from sheets.adventures.texts import Text
from sheets.core.access import Sitting
from sheets.core.screens.forms import fields_of
from sheets.core.writing import locked
from sheets.monsters import matching
from sheets.prep.services import encounter_starts, library, prepared
from sheets.prep.services.foes import Arrival


class Nameless(Refusal):
    """A foe for which there are no numbers. The GM is asked for them, once."""

    def __init__(self, name: str) -> None:
        sentence = _("There are no numbers for %(name)s yet. Add it to your library.")
        super().__init__(sentence % {"name": name}, field="foe")
        self.name = name


def bring(doing: Doing, text: Text, button: FoesButton, *, fight: bool) -> list[Event]:
    """Those whom the button brought on before, and who still stand, do not come twice."""
    before, marker = doing.table.snapshot, _marker(text, button)
    fight, running = fight and before.ruleset.fights is not None, before.game.fight
    standing = encounter_starts.standing(before, doing.seat)
    ticked = button.id in before.game.exploration.of(text.id).marked(TICKED)
    placed = [one for one in standing if ticked and one.encounter == marker]
    waiting = [one for one in placed if not (running and one.id in running.order)]
    if placed and not (fight and waiting):
        raise Refusal(_("They are here already. Untick them to bring on more."))
    matcher = matching.Matcher(doing.table, doing.seat)
    groups = () if placed else button.groups
    kinds = [(file_of(doing.table.ruleset, matcher, one), one.count) for one in groups]
    handfuls: list[Handful] = []
    arrival = Arrival(handfuls, marker)

    def arrive(play: AnyPlay) -> list[AnyCharacter]:
        clear_finished(doing, play, text)
        doing.progress(play, text.id).mark(TICKED, button.id)
        play.game.exploration.shown = None  # the TV and the phones need their room
        handfuls.extend(Handful(file, _counted(play, file, count), False) for file, count in kinds)
        return [*(play.game.characters[one.id] for one in waiting), *arrival.bring_on(play)]

    outcome = encounter_starts.with_fight(before, doing.seat, arrive, fight=fight)
    return arrival.record(doing.writer, doing.seat, doing.action, outcome, doing.key)


def _marker(text: Text, button: FoesButton) -> str:
    return hashlib.sha256(f"{text.kind} {text.name} {button.id}".encode()).hexdigest()[:32]


def _counted(play: AnyPlay, file: CharacterFile, count: str) -> int:
    name = file.character.name
    if count.isdecimal():
        number = int(count)
    else:
        roll = play.roll(None, count, "How many", secret=True)
        number = roll.total
        play.say("foe-count", f"Number appearing: {number} × {name}.", rolls=[roll], to=GM_ONLY)
    if (allowed := min(max(number, 1), MAX_HANDFUL)) != number:
        play.say("foe-count", f"At once, 1 to {MAX_HANDFUL} of a kind can come.", to=GM_ONLY)
    return allowed


def usual_number(count: str) -> int:
    """For a forecast. Of dice, their average."""
    try:
        return read_count(count).number
    except Malformed:  # it can come to none, or to more than a handful
        middling = parse(count).roll(_middle_faces).total
        return min(max(middling, 1), MAX_HANDFUL)


def _middle_faces(handful: Sequence[Sides]) -> list[Die]:
    faces = (faces_of(sides) for sides in handful)
    return [
        Die(sides=sides, face=own[(len(own) - at % 2) // 2])
        for at, (sides, own) in enumerate(zip(handful, faces, strict=True))
    ]


def file_of(ruleset: Ruleset, matcher: matching.Matcher, group: FoeGroup) -> CharacterFile:
    if group.block and rules_of(ruleset).foe:
        return converted(ruleset, matcher, group.block)[0]
    if match := matcher.find(group.name):
        return match.file
    if _needs_numbers(ruleset):
        raise Nameless(group.name)
    rules, name = ruleset.character_rules, group.name[:1].upper() + group.name[1:MAX_NAME]
    quick = rules.quick_foe
    sheet = quick[1](validated(quick[0], {})) if quick else validated(rules.sheet, {})
    return new_kind(ruleset, name, sheet, minor=True, notes=group.block.text if group.block else "")


def _needs_numbers(ruleset: Ruleset) -> bool:
    quick_foe = ruleset.character_rules.quick_foe
    fields = fields_of(quick_foe[0]) if quick_foe else []
    return any(one["required"] or one["kind"] != "text" for one in fields)


def converted(
    ruleset: Ruleset, matcher: matching.Matcher, block: StatBlock
) -> tuple[CharacterFile, Sequence[str]]:
    """The GM's own version of this very block, if their library has one; and any warnings."""
    conversion = convert_foe(ruleset, block)
    if own := matcher.version_of(conversion.file):
        return own, ()
    return conversion.file, conversion.warnings


def block_of(text: Text, button_id: str) -> StatBlock:
    button = text.button(button_id)
    groups = button.groups if isinstance(button, FoesButton) else ()
    if (block := next((one.block for one in groups if one.block), None)) is None:
        raise Refusal(_("The text has no stat block for that."))
    return block


def adjust(sitting: Sitting, block: StatBlock, edits: bestiary.FoeEdits, *, replace: bool) -> None:
    """The changed foe goes to the library, under the block's own name, and stands for it."""
    ruleset, matcher = sitting.table.ruleset, matching.Matcher(sitting.table, sitting.seat)
    file = converted(ruleset, matcher, block)[0]
    if edits.name not in (None, "", file.character.name):
        raise Malformed(_("To rename it, change its name in the text."), field="name")
    own = matcher.find(block.name)
    again = own is not None and own.file.notes == file.notes
    _keep(sitting, bestiary.edited(file, edits), replace=replace or again)


def describe(sitting: Sitting, name: str, answer: matching.Answer) -> None:
    """Say what a bare name stands for, from now on."""
    matcher = matching.Matcher(sitting.table, sitting.seat)
    _keep(sitting, matching.answered(sitting.table, matcher, name, answer), replace=False)


def _keep(sitting: Sitting, file: CharacterFile, *, replace: bool) -> None:
    prepared.check_gm(sitting.table, sitting.seat)
    if (user_id := sitting.table.members[sitting.seat.id].user_id) is None:
        raise Forbidden(_("Sign in first: this needs an account."))
    with locked(sitting.table.id) as writer:
        library.save(user_id, file, replace=replace)
        writer.reload()
