"""Whether a thing makes sense in a game."""

from collections.abc import Mapping
from typing import Any

from rulesets.engine.notation import DiceError, parse
from rulesets.engine.refusals import Malformed, validated
from rulesets.engine.thing import Thing, Use
from rulesets.engine.thing_rules import Measured, ThingRules


def read_thing(rules: ThingRules, document: Any, path: str = "") -> Thing:
    """A thing from a form or a file. A refusal names its field, after `path`."""
    try:
        return checked(rules, validated(Thing, document))
    except Malformed as error:
        error.field = path + error.field
        raise


def checked(rules: ThingRules, thing: Thing, path: str = "") -> Thing:
    """A copy in the game's own keys. A label, such as "Dexterity", reads as its key."""
    thing = thing.model_copy(deep=True)
    thing.bonuses = _bonuses(rules, thing.bonuses, f"{path}bonuses")
    thing.slot = _key(rules.slots, thing.slot, "way to hold or wear a thing", f"{path}slot")
    if thing.recharge != "never":
        if thing.uses is None:
            raise Malformed("Say how many uses there are to come back.", field=f"{path}uses")
        _key({one: one for one in rules.periods}, thing.recharge, "period", f"{path}recharge")
    if thing.use:
        _check_use(rules, thing.use, f"{path}use.")
    return thing


def _check_use(rules: ThingRules, use: Use, path: str) -> None:
    use.attack = _key(rules.attacks, use.attack, "attack", f"{path}attack")
    use.save = _key(rules.saves, use.save, "save", f"{path}save")
    use.damage = _measure(rules.damage, use.damage, "damage", f"{path}damage")
    use.healing = _measure(rules.healing, use.healing, "healing", f"{path}healing")
    if use.condition:
        where = f"{path}condition.bonuses"
        use.condition.bonuses = _bonuses(rules, use.condition.bonuses, where)
    if use.difficulty is not None and not use.save:
        raise Malformed("Choose the save that this difficulty is for.", field=f"{path}save")
    if use.difficulty is not None and rules.difficulty is None:
        raise Malformed("A save has no difficulty in this game.", field=f"{path}difficulty")
    if not use.attack and use.times > 1:
        raise Malformed("Only an attack can be made several times.", field=f"{path}times")
    if use.attack and use.targets == "self":
        raise Malformed("An attack needs somebody else as its target.", field=f"{path}targets")


def _bonuses(rules: ThingRules, given: dict[str, int], path: str) -> dict[str, int]:
    if "" in given:
        raise Malformed("Say which number the bonus adds to.", field=path)
    return {
        _key(rules.numbers, key, "number to add to", f"{path}.{key}"): amount
        for key, amount in given.items()
    }


def _key(known: Mapping[str, str], given: str, what: str, field: str) -> str:
    if not given or given in known:
        return given
    for key, label in known.items():
        if given.casefold() in (key.casefold(), label.casefold()):
            return key
    if not known:
        raise Malformed(f"This game has no {what}.", field=field)
    listed = "; ".join(known.values())
    raise Malformed(f"This game has no {what} called “{given}”. It has: {listed}.", field=field)


def _measure(measured: Measured, given: str, what: str, field: str) -> str:
    if not given:
        return given
    if measured == "dice":
        try:
            parse(given)
        except DiceError as error:
            hint = "Type a whole number, or dice such as 2d6."
            raise Malformed(f"{hint} {error}", field=field) from None
        return given
    if measured == "number":
        if not (given.isascii() and given.isdecimal() and 1 <= int(given) <= 1000):
            raise Malformed(f"Type the {what} as a whole number from 1 to 1,000.", field=field)
        return str(int(given))
    assert not isinstance(measured, str)
    return _key(measured or {}, given, what, field)
