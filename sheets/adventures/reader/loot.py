"""Finds treasure that is there for the taking: coins, valuables and magic things."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rulesets.engine.foreign import Coin, Source
from sheets.adventures.reader.buttons import EACH, LootButton
from sheets.adventures.reader.context import Found
from sheets.adventures.reader.each import EACH_AFTER, holders_in, says_each
from sheets.adventures.reader.plain import Plain
from sheets.adventures.reader.words import (
    COUNT,
    DICE,
    NOT_AFTER,
    STOPS,
    WORD,
    amount_of,
    listed,
    singular,
    words_after,
)

_THINGS = listed("things")
_COINS: dict[str, Coin] = {"c": "cp", "s": "sp", "e": "ep", "g": "gp", "p": "pp"}
_COIN = (
    r"(?: ?[csegp]\.?p\b| (?:copper|silver|electrum|gold|platinum)"
    r"(?: (?:pieces?|coins?)\b|(?=[.,;:)]|\n|$"
    r"| (?:and|in|each|apiece|inside|from|under|on|to|for)\b)))"
)
_MONEY = re.compile(rf"{NOT_AFTER}(?P<count>{COUNT})(?P<coin>{_COIN})", re.I)
_COUNTED = re.compile(rf"{NOT_AFTER}({COUNT})(?: ?[x×])?(?= [\w+])", re.I)
_VALUE = re.compile(
    r",? (?P<open>\()?(?:(?:is |are )?(?:each )?(?:worth|valued at|value:?) (?:about |up to )?|"
    r"(?<=\())"
    rf"(?P<value>{COUNT}{_COIN}(?: each| apiece)?)(?(open)\)?)",
    re.I,
)
_OF = re.compile(
    r" of (?:the )?[\w’'-]+(?: (?!(?:lies|rests|sits|is|hangs)\b)(?:(?-i:[A-Z])[\w’'-]+|healing"
    r"|resistance|strength|missiles?|breathing|kind))?| \+\d\b",
    re.I,
)
_MAGIC = re.compile(
    r"(?<![\w-])(?:(?:potion|scroll|wand|elixir)s?(?= of )|(?-i:(?:Ring|Staff|Rod|Amulet|Cloak"
    r"|Boots|Bag|Circlet|Helm)(?= of [A-Z]))"
    r"|\+\d (?:long ?|short ?)?(?:sword|dagger|axe|mace|shield|spear|bow|armou?r|hammer)"
    r"|(?:long ?|short ?)?(?:sword|dagger|axe|mace|shield|spear|bow|armou?r|hammer)(?= \+\d\b"
    r"(?! to)))",
    re.I,
)
_AND = re.compile(r"(?:,? (?:and|plus|with|as well as|along with)|[,;]| [&+]) ")
_LABEL = re.compile(r"\b(?:treasure|loot|hoard)[:.] (?=\S)", re.I)
_A_PRICE = re.compile(
    r"\b(?:costs?|pays?|paid|paying|offers?|offered|offering|charges?|demands?|asks?|asking|wants?"
    r"|sells?|buys?|price|fee|toll|brib\w+|owes?|owed|rewards?|bounty|ransom|fined?|wagers?|bets?"
    r"|promis\w+|spends?|los(?:es?|t)|steals?|worth|valued?|fetch\w*|needs?"
    r"|requires?)\b[^.;]{0,45}$"
    r"|\b(?:for|per|than|least) $",
    re.I,
)
_A_RATE = re.compile(r" ?(?:/|per\b|a (?:night|day|head|week)|reward|bounty|fee|toll|fine\b)")
_PRICE_OF_ONE = re.compile(r"\b(?:are|is|at) $")
_PRECIOUS = re.compile(r"gold(?:en)?|silver|platinum|jade|ivory|crystal|jewell?ed|onyx|amber")
_LEAD_IN = re.compile(r"\W{0,6}([A-Z][\w’' -]{1,30}): ")
_NOTHING = re.compile(r"(?i:none|nothing|nil|no|see|type)\b|[A-Z]\b(?! [a-z+\d])")


class _Piece(NamedTuple):
    start: int
    end: int
    amount: str
    coin: Coin | None = None
    name: str = ""
    sure: bool = True


def find_loot(plain: Plain, source: Source | None) -> Iterator[Found]:
    text = plain.text
    for label in _LABEL.finditer(text):
        words = plain.after(label.end()).rstrip(".\n ")
        if plain.before(label.start()).strip("-*+ ") or _NOTHING.match(words):
            continue
        pieces = _listed(words)
        if pieces and all(piece.sure for piece in pieces) and sum(map(_is_each, pieces)) < 2:
            yield Found(label.end(), label.end() + len(words), _button(pieces, source))
    hoards: list[list[_Piece]] = []
    for piece in sorted(_pieces(plain), key=lambda one: (one.start, -one.end)):
        last = hoards[-1][-1].end if hoards else 0
        # One button asks for one number.
        apart = hoards and _is_each(piece) and any(map(_is_each, hoards[-1]))
        if hoards and not apart and _AND.fullmatch(text, last, piece.start):
            hoards[-1].append(piece)
        elif piece.start >= last:
            hoards.append([piece])
    for hoard in hoards:
        start, end = hoard[0].start, hoard[-1].end
        if not any(piece.sure for piece in hoard) or _A_RATE.match(text, end):
            continue
        before, each = plain.before(start), EACH_AFTER.match(text, end)
        if _A_PRICE.search(_VALUE.sub("", before)[-70:]) or (
            each and _PRICE_OF_ONE.search(before[-9:])
        ):
            continue
        if (each or says_each(before)) and not any(map(_is_each, hoard)):
            hoard = [piece._replace(amount=piece.amount + EACH) for piece in hoard]
            button = replace(_button(hoard, source), holders=holders_in(before))
            yield Found(start, each.end() if each else end, button)
        else:
            yield Found(start, end, _button(hoard, source))


def _is_each(piece: _Piece) -> bool:
    return piece.amount.endswith(EACH)


def loot_meant(words: str, source: Source | None) -> LootButton | None:
    pieces = _listed(words.strip())
    return _button(pieces, source) if pieces else None


def _button(pieces: list[_Piece], source: Source | None) -> LootButton:
    coins = tuple((piece.coin, piece.amount) for piece in pieces if piece.coin)
    items = tuple((piece.name, piece.amount) for piece in pieces if piece.name)
    return LootButton(coins=coins, items=items, source=source)


def _coins(found: re.Match[str]) -> _Piece | None:
    amount = amount_of(found["count"])
    coin = _COINS[found["coin"].strip()[0].casefold()]
    return _Piece(*found.span(), amount, coin) if amount and amount != "0" else None


def _listed(words: str) -> list[_Piece]:
    """Every part of a list that is known to be treasure. A part that is a clause is not sure."""
    pieces = []
    for part in filter(None, re.split(r"(?:,? and|[,;]) (?![^()]{0,80}\))", words)):
        if (money := _MONEY.match(part)) and (coins := _coins(money)):
            if EACH_AFTER.fullmatch(part, money.end()):  # whose sentence may say of how many
                pieces.append(coins._replace(amount=coins.amount + EACH, sure=False))
                continue
            if money.end() == len(part):
                pieces.append(coins)
                continue
        counted = _COUNTED.match(part)
        amount = (amount_of(counted[1]) if counted else None) or "1"
        name = part[counted.end() :].strip() if counted else part
        if not counted and says_each(name):
            amount += EACH
        bare = _VALUE.sub("", name).partition("(")[0]
        sure = len(bare.split()) <= 6 and not _MONEY.search(bare)
        sure = sure and not re.search(
            r"\b(?:is|are|has|have|holds?|contains?|lies?|in|under)\b", bare
        )
        pieces.append(_Piece(0, 0, amount, name=_of_one(name, amount), sure=sure))
    return pieces


def _of_one(name: str, amount: str) -> str:
    """ "potions of healing" is counted in "potion of healing"."""
    head = re.match(r"(.*?)([^\W\d]+)(?= of | \(| worth |$)", name)
    if amount == "1" or not head:
        return name
    return head[1] + singular(head[2]) + name[head.end() :]


def _pieces(plain: Plain) -> Iterator[_Piece]:
    text = plain.text
    valued: set[int] = set()
    for piece in [*_counted_things(text), *_magic_things(text)]:
        if value := _VALUE.match(text, piece.end):
            valued.add(value.start("value"))
            piece = piece._replace(end=value.end(), name=_priced(piece.name, value), sure=True)
        yield piece
    for value in _VALUE.finditer(text):
        if value.start("value") not in valued:
            if says_each(value[0]) and (several := _several_before(plain, value)):
                yield several
            elif "worth" in value[0]:
                yield from _named_before(plain, value)
            elif says_each(value[0]) and re.match(DICE, value["value"]):
                continue  # "4 goblins (2d6 sp each)" carry it
        valued.add(value.start("value"))
    for money in _MONEY.finditer(text):
        in_brackets = text[money.start() - 1 : money.start()] == "("
        if (money.start() not in valued or (in_brackets and _in_a_purse(plain, money))) and (
            coins := _coins(money)
        ):
            yield coins


def _in_a_purse(plain: Plain, money: re.Match[str]) -> bool:
    holders = r"(?:purse|pouch|sack|bag|chest|coffer|box|coin|treasure|hoard)e?s? \($"
    return bool(re.search(holders, plain.before(money.start())[-20:], re.I))


def _priced(name: str, value: re.Match[str]) -> str:
    return f"{name} (worth {value['value']})"


def _counted_things(text: str) -> Iterator[_Piece]:
    for counted in _COUNTED.finditer(text):
        words = words_after(text, counted.end(), 4)
        if (
            not words
            or _MONEY.match(text, counted.start())
            or not (amount := amount_of(counted[1]))
        ):
            continue
        nouns = [word for word in words if singular(word[1]).lower() in _THINGS]
        if (value := _VALUE.match(text, words[-1].end())) and (
            re.match(" worth| valued", value[0])
            or (value["open"] and _is_valuable(w[1] for w in words))
        ):
            nouns.append(words[-1])
        if amount == "1" and value and says_each(value[0]):
            continue  # "a statue's eyes (100 gp each)"
        if not nouns:
            continue
        end = nouns[-1].end()
        noun = singular(nouns[-1][1]).lower()
        following = WORD.match(text, end)
        if (
            following
            and following[1].lower() not in STOPS
            and singular(following[1]) == following[1]
            and amount == "1"
            and not following[1].endswith(("ed", "ing", "en"))
            and following[1][0] != "+"
        ):
            continue  # "a sword rack"
        if of := _OF.match(text, end):
            end = of.end()
        name = _of_one(text[counted.end() : end].strip(), amount)
        magic = noun in ("potion", "spellbook") or bool(re.search(r"\+\d|^magic", name))
        magic = magic or bool(_MAGIC.search(text, nouns[-1].start(1), end + 1))
        yield _Piece(counted.start(), end, amount, name=name, sure=magic)


def _magic_things(text: str) -> Iterator[_Piece]:
    for found in _MAGIC.finditer(text):
        if text[max(0, found.start() - 4) : found.start()].lower() != "the ":
            end = of.end() if (of := _OF.match(text, found.end())) else found.end()
            yield _Piece(found.start(), end, "1", name=text[found.start() : end])


def _is_valuable(words: Iterable[str]) -> bool:
    lower = (singular(word).lower() for word in words)
    return any(word in _THINGS or _PRECIOUS.fullmatch(word) for word in lower)


def _several_before(plain: Plain, value: re.Match[str]) -> _Piece | None:
    """ "The eggs are worth 100 gp each", or "has ruby eyes (100 gp each)"."""
    *others, noun = plain.before(value.start())[-80:].split(" ")
    if not noun.isalpha() or singular(noun) == noun or noun.lower() in STOPS:
        return None
    words = [noun]
    for word in reversed(others[-2:]):
        if not word.isalpha() or word.lower() in STOPS or singular(word) != word or amount_of(word):
            break
        words.insert(0, word)
    if not (_is_valuable(words) or re.search("worth|value", value[0])):
        return None
    name, start = " ".join(words), value.start() - len(" ".join(words))
    count = others[-len(words)] if len(others) >= len(words) else ""
    amount = amount_of(count) if re.fullmatch(COUNT, count, re.I) else None
    if amount in (None, "1"):
        amount, count = f"1{EACH}", ""
    named = _priced(_of_one(name, EACH), value)
    return _Piece(start - len(count) - bool(count), value.end(), amount or "1", name=named)


def _named_before(plain: Plain, value: re.Match[str]) -> Iterator[_Piece]:
    """ "The eggs are worth 100 gp each", or "Candelabra: odd design, worth 500 gp"."""
    before = plain.before(value.start())
    subject = re.search(
        r"(?:^\W*|\b(?=[Tt]he ))(?:[Tt]he |[Hh]is |[Hh]er |[Ii]ts )?((?:[\w’'-]+ ){0,2}[\w’'-]+)$",
        before[-60:] if len(before) <= 60 else "x " * 5 + before[-60:],
    )
    amount = "1" + EACH * says_each(value[0])
    if subject and not any(word in STOPS for word in subject[1].lower().split()):
        start = value.start() - len(subject[1])
        yield _Piece(start, value.end(), amount, name=_priced(subject[1], value))
    elif lead_in := _LEAD_IN.match(plain.line_before(value.start())):
        start = value.start() + value[0].index("worth")
        yield _Piece(start, value.end(), amount, name=_priced(lead_in[1], value))
