"""Another game's monsters, saves, traps and treasure, in the terms of the game being played."""

from collections.abc import Sequence
from typing import NamedTuple

from rulesets.engine import amounts
from rulesets.engine.files import CharacterFile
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
from rulesets.engine.ruleset import Ruleset
from rulesets.engine.threat import threat_of

MINOR_BELOW = 3.5  # hit dice
_SILENT = AdventureRules()


class Conversion(NamedTuple):
    block: StatBlock
    file: CharacterFile  # its notes hold the source's words
    warnings: Sequence[str]


def rules_of(ruleset: Ruleset) -> AdventureRules:
    return ruleset.adventures or _SILENT


def convert_foe(ruleset: Ruleset, block: StatBlock) -> Conversion:
    if (make := rules_of(ruleset).foe) is None:
        raise Malformed(f"{ruleset.name} does not say how to convert another game’s monsters.")
    made = make(block)
    notes = f"From {SOURCES[block.source]}:\n\n{block.text}"
    minor = threat_of(block).level < MINOR_BELOW
    file = new_kind(ruleset, block.name, made.sheet, minor=minor, notes=notes)
    return Conversion(block, file, [*block.warnings, *made.warnings])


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
    if rules_of(play.ruleset).harm is None:
        raise Refusal(f"{play.ruleset.name} does not say how to deal another game’s damage.")
    for victims, halved in ((failed, False), (passed if harm.half_on_success else (), True)):
        if victims and (step := convert_harm(play.ruleset, harm, halved=halved)):
            action = play.ruleset.action_named[step.action]
            params = amounts.rolled(play, action.params, dict(step.params), victims)
            for victim in victims:
                action.apply(play, actor=victim, params=params)
