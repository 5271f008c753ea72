"""The attacks of B/X, OSE and Basic Fantasy: one list, or one of attacks and one of damage."""

import re
from dataclasses import replace

from rulesets.engine.foreign import Attack
from rulesets.engine.stat_blocks.pieces import (
    MOST_ATTACKS,
    Damage,
    capitalised,
    damage_in,
    split_outside_parentheses,
)

_ATTACKS = re.compile(
    r",? or (?![0-9]+\b(?! ?[a-z]))|[,;](?! each)| and |/ ?(?=[0-9])| \+ (?=[0-9]+ ?x)", re.I
)
_DAMAGES = re.compile(r"[,;]|/ ?(?=d?[0-9])| or (?=[0-9])", re.I)
_TIMES = re.compile(r"([0-9]{1,2})(?:(?: to |-)([0-9]{1,2}))?(?: ?x(?![a-z])| |$) ?", re.I)
_ASIDE = re.compile(r"\(?\b(?:special, )?see (?:below|description)\)?|\b(?:or )?by weapon.*", re.I)
_ONE = {"hooves": "hoof", "knives": "knife", "teeth": "teeth", "tusks": "tusk"}


def read_attacks(attacks: str, damages: str, bonus: int) -> list[Attack]:
    listed, routine = [], 0
    bare = attacks.replace("[", " ").replace("]", " ")
    for separator, words in split_outside_parentheses(bare, _ATTACKS)[:MOST_ATTACKS]:
        routine += separator == "or"
        if words.lower().strip(".") not in ("none", "nil", "-", "0"):
            listed.append(replace(_attack(words), routine=routine, bonus=bonus))
    if damages:
        parts = split_outside_parentheses(damages, _DAMAGES)[:MOST_ATTACKS]
        listed = _paired(listed, [damage_in(words) for _, words in parts], bonus)
    armed = [one.name.lower().endswith("weapon") and not one.dice for one in listed]
    return [replace(one, dice="1d6") if by else one for one, by in zip(listed, armed, strict=True)]


def _attack(words: str) -> Attack:
    times = 1
    if count := _TIMES.match(words):
        times = max(1, (int(count[1]) + int(count[2] or count[1])) // 2)
        words = words[count.end() :]
    name, _, inside = words.partition("(")
    inside, _, after = inside.rpartition(")") if ")" in inside else (inside, "", "")
    dice, effect = damage_in(inside)
    if not dice and re.search(r"d[0-9]", name):
        dice, name = damage_in(name)
    name, _, extra = name.partition("+")
    name = re.sub(r"^by |,? each\b", "", name.strip(" .,"), flags=re.I)
    if times > 1:
        name = _ONE.get(name.lower()) or re.sub(r"(?<=[^s])s$", "", name)
    return Attack(capitalised(name) or "Attack", dice, times, effect=_effect(extra, effect, after))


def _effect(*parts: str) -> str:
    kept = (" ".join(_ASIDE.sub("", part).split()).strip(" +,.*") for part in parts)
    return "; ".join(dict.fromkeys(one for one in kept if one))


def _stems(words: str) -> set[str]:
    return {word[:3] for word in re.findall(r"[a-z]{3,}", words.lower())}


def _paired(attacks: list[Attack], damages: list[Damage], bonus: int) -> list[Attack]:
    if not attacks and any(one.dice for one in damages):
        attacks = [Attack("Attack", bonus=bonus)]
    if len(attacks) == 1 and attacks[0].name == "Attack" and attacks[0].times == len(damages):
        attacks = [replace(attacks[0], times=1)] * len(damages)
    one_a_blow = sum(one.times for one in attacks) == len(damages)
    paired, unused, blow = [], dict(enumerate(damages)), 0
    for place, attack in enumerate(attacks):
        stems = _stems(attack.name)
        shared = [len(stems & _stems(one.rest)) for one in damages]
        at = shared.index(max(shared)) if any(shared) else blow if one_a_blow else place
        blow += attack.times
        if at < len(damages):
            unused.pop(at, None)
            dice, rest = damages[at]
            kept = [word for word in _ASIDE.sub("", rest).split() if not _stems(word) & stems]
            effect = " ".join(kept) if not dice or rest.startswith(("+", "/", "p")) else ""
            effect = "" if effect.lower() == "special" else effect
            attack = replace(
                attack, dice=attack.dice or dice, effect=_effect(attack.effect, effect)
            )
        paired.append(attack)
    named = (one for one in unused.values() if one.dice and re.match(r"[a-z]{3}", one.rest, re.I))
    last = max((one.routine for one in attacks), default=0)
    return paired + [
        Attack(capitalised(_effect(rest)) or "Attack", dice, bonus=bonus, routine=last + number)
        for number, (dice, rest) in enumerate(named, 1)
    ]
