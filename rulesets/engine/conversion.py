"""Another game's monsters, saves, traps and treasure, in the terms of the game being played."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from rulesets.engine import amounts
from rulesets.engine.fields import clean_text
from rulesets.engine.files import MAX_NOTES, CharacterFile
from rulesets.engine.foreign import (
    SOURCES,
    AdventureRules,
    Check,
    Harm,
    Loot,
    StatBlock,
    Step,
    Treasure,
)
from rulesets.engine.game import AnyCharacter
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, Refusal
from rulesets.engine.rpg.foe_kinds import new_kind
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.stat_blocks import find_stat_blocks
from rulesets.engine.stat_blocks.page import as_plain_text
from rulesets.engine.thing import Thing, with_ids
from rulesets.engine.things import checked
from rulesets.engine.threat import scale_in_words, threat_of

MINOR_BELOW = 3.5  # hit dice
_SILENT = AdventureRules()


class Conversion(NamedTuple):
    block: StatBlock
    file: CharacterFile  # its notes hold the source's words
    warnings: Sequence[str]


def rules_of(ruleset: Ruleset) -> AdventureRules:
    return ruleset.adventures or _SILENT


def rule_in_words(file: CharacterFile) -> str:
    """How this very foe was converted, from the block in its notes."""
    scale = map(scale_in_words, find_stat_blocks(file.notes)[-1:])
    return " ".join([*scale, rules_of(file.ruleset).rule]).strip()


def convert_foe(ruleset: Ruleset, block: StatBlock) -> Conversion:
    if (make := rules_of(ruleset).foe) is None:
        raise Malformed(f"{ruleset.name} does not say how to convert another game’s monsters.")
    made = make(block)
    threat = threat_of(block)
    minor = threat.level < MINOR_BELOW
    file = new_kind(ruleset, block.name, made.sheet, minor=minor, notes=_notes(block))
    if ruleset.things:  # without them, its notes still tell of its attacks and abilities
        file.character.things = with_ids([_fitted(ruleset, one) for one in made.things])
    harmless = [] if threat.routine else ["No attack that does damage was found."]
    return Conversion(block, file, [*block.warnings, *harmless, *made.warnings])


def _notes(block: StatBlock) -> str:
    """Markdown, in which two spaces keep each line of the block a line."""
    lines = as_plain_text(block.text).replace("\n", "  \n")
    notes = f"{block.description}\n\nFrom {SOURCES[block.source]}:  \n{lines}"
    return clean_text(notes).strip()[:MAX_NOTES]


def _fitted(ruleset: Ruleset, thing: Thing) -> Thing:
    """What the game has no way to use is still there in words."""
    try:
        return checked(ruleset.thing_rules, thing)
    except Malformed:
        return Thing(**thing.model_dump(include={"name", "kind", "description", "icon"}))


def convert_check(ruleset: Ruleset, check: Check, harm: Harm | None = None) -> Step | None:
    convert = rules_of(ruleset).check
    return convert(check, harm) if convert else None


def convert_harm(ruleset: Ruleset, harm: Harm, *, halved: bool = False) -> Step | None:
    convert = rules_of(ruleset).harm
    return convert(harm, halved) if convert else None


def convert_treasure(ruleset: Ruleset, treasure: Treasure) -> Loot | None:
    convert = rules_of(ruleset).treasure
    return convert(treasure) if convert else None


def call_check(play: AnyPlay, check: Check, harm: Harm | None = None, **more: object) -> None:
    """Call the roll. `more` are further parameters of the game's call, such as `who`."""
    if (step := convert_check(play.ruleset, check, harm)) is None:
        raise Refusal(f"{play.ruleset.name} does not say how to make another game’s checks.")
    action = play.ruleset.action_named[step.action]
    params = amounts.rolled(play, action.params, {**step.params, **more})
    action.apply(play, params=params, **({"actor": None} if action.actor != "none" else {}))


def deal_harm(
    play: AnyPlay, harm: Harm, failed: Sequence[AnyCharacter], passed: Sequence[AnyCharacter] = ()
) -> None:
    """Hurt those who failed, with one roll for all; and those who passed, if they take half."""
    if (whole := convert_harm(play.ruleset, harm)) is None:
        raise Refusal(f"{play.ruleset.name} does not say how to deal another game’s damage.")
    half = convert_harm(play.ruleset, harm, halved=True) if harm.half_on_success else None
    dealt = _deal(play, whole, failed) if failed else None
    if half and passed:
        if dealt is not None and isinstance(whole.params.get("amount"), str):
            half = half._replace(params={**half.params, "amount": dealt["amount"] // 2})
        _deal(play, half, passed)


def _deal(play: AnyPlay, step: Step, victims: Sequence[AnyCharacter]) -> Document:
    action = play.ruleset.action_named[step.action]
    params: BaseModel = amounts.rolled(play, action.params, dict(step.params), victims)
    for victim in victims:
        action.apply(play, actor=victim, params=params)
    return params.model_dump()
