"""A file's rules in a few lines each, for the rules page and for paper."""

import re
from collections.abc import Callable, Mapping

from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.game_files.schema import Band, RollSpec, Throw
from rulesets.engine.layout import Rule

_READ = {"highest": ", and take the highest", "lowest": ", and take the lowest", "total": ""}


def _range(band: Band, words: Callable[[str], str]) -> str:
    least, most, face = map(words, (band.at_least, band.at_most, band.shows))
    total = f"{least} to {most}" if least and most else f"{least}+" if least else ""
    total = least if least == most else total or (most and f"{most} or less")
    dice = f"{band.times} dice show {face or 'the same'}" if band.times > 1 else ""
    return ", ".join(filter(None, [total, dice or (face and f"a die shows {face}")]))


def how_to_roll(book: Rulebook, throw: Throw) -> str:
    stats = throw.stats if isinstance(throw, RollSpec) else []
    stat = book.labels[stats[0]] if len(stats) == 1 else "your number"

    def words(formula: str) -> str:
        return book.in_words(formula, stat=stat, plus="your second pick").replace(" + modifier", "")

    limits = (("at least", throw.at_least), ("at most", throw.at_most))
    aim = " and ".join(f"{word} {words(formula)}" for word, formula in limits if formula)
    if isinstance(throw, RollSpec) and aim.endswith("the difficulty"):
        aim += f" ({', '.join(f'{word} {n}' for word, n in throw.difficulties.items())})"
    if throw.read == "count":
        how = f", and count those that show {aim}."
    else:
        how = f"{_READ[throw.read]}.{f' It succeeds on {aim}.' if aim else ''}"
    bands = (
        f"{band.name}{f' ({span})' if span else ''}{f': {does}' if does else '.'}"
        for band in throw.bands
        for does in [band.text or _changes(book, band.set, stat)]
        for span in [_range(band, words)]
    )
    usual = f"Roll {words(throw.dice)}{how}" if throw.dice else "It always hits."
    if isinstance(throw, RollSpec):
        usual += f" It needs {words(throw.needs)}." if throw.needs else ""
        usual += f" {_changes(book, throw.set, stat)}"
    return " ".join([throw.summary or usual, *bands])


def _changes(book: Rulebook, changes: Mapping[str, str], stat: str = "the one picked") -> str:
    said = []
    for name, formula in changes.items():
        step = re.fullmatch(rf"{re.escape(name)} *([+-]) *(\w+)", formula)
        told = f"{name} {step[1]}{step[2]}" if step else f"{name} 'becomes' {formula}"
        said.append(book.in_words(told, stat=stat, plus="your second pick"))
    text = "; ".join(said)
    return text and f"{text[0].upper()}{text[1:]}."


def _harm(book: Rulebook) -> str:
    harm = book.file.harm
    assert harm is not None
    less = f", less {book.in_words(harm.armor)}," if harm.armor else ""
    said = [f"Damage{less} goes to {', then to '.join(book.labels[key] for key in harm.takes)}."]
    if harm.save:
        said.append(f"If it overflows, roll {book.roll_labels[harm.save]} or be {harm.down_word}.")
    tests = {">=": "is at least", "<=": "is at most"}
    when = f"When {book.in_words(harm.down, **tests)}" if harm.down else "When no more can be taken"
    if harm.down or not harm.out:
        said.append(f"{when}, you are {harm.down_word}.")
    if harm.out:
        said.append(f"When {book.in_words(harm.out, **tests)}, you are {harm.out_word}.")
    return " ".join(said)


def rules_of(book: Rulebook) -> list[Rule]:
    file = book.file
    said = [(one.label, f"{one.text} {how_to_roll(book, one)}") for one in file.rolls.values()]
    for way in file.attacks.values():
        damage = f"Damage: {book.in_words(way.damage)}."
        said.append((way.label, f"{way.text} {how_to_roll(book, way)} {damage}"))
    if file.harm:
        said.append(("Harm", _harm(book)))
    if turns := file.turns:
        first = {"party": "The party goes first.", "foes": "The foes go first."}.get(turns.order)
        by_roll = f"The {turns.order} {book.in_words(turns.initiative)} goes first."
        said.append(("Turns", first or (by_roll if turns.initiative else "Lots are drawn.")))
    for button in file.buttons.values():
        said.append((button.label, button.text or _changes(book, button.set)))
    for name, one in file.conditions.items():
        adds = (f"{n:+d} to {book.bonus_labels[key]}." for key, n in one.adds.items())
        said.append((name, one.text or " ".join(adds)))
    return [Rule(f"{term}.", " ".join(text.split())) for term, text in said]
