"""Scripted dice, brute-force odds and random notation, for the tests of dice."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import prod

from rulesets.engine.notation import parse
from rulesets.engine.rolls import Die, faces_of


class OutOfFaces(Exception):
    def __init__(self, handful):
        self.handful = handful


def rolled(text, faces, handfuls=None):
    """Rolls with exactly these faces, and notes each handful that was asked for."""
    waiting = list(faces)

    def draw(handful):
        if len(handful) > len(waiting):
            raise OutOfFaces(handful)
        if handfuls is not None:
            handfuls.append(list(handful))
        dice = [Die(sides=sides, face=waiting.pop(0), typed=True) for sides in handful]
        assert all(die.face in faces_of(die.sides) for die in dice)
        return dice

    roll = parse(text).roll(draw)
    assert not waiting
    return roll


def enumerated(text, rarest=Fraction(0)):
    """Every way the dice can fall, through the real roller, down to ways of chance `rarest`."""
    chances = defaultdict(Fraction)
    ways = [((), Fraction(1))]
    while ways:
        faces, chance = ways.pop()
        try:
            chances[rolled(text, faces).total] += chance
        except OutOfFaces as need:
            choices = [faces_of(sides) for sides in need.handful]
            share = chance / prod(map(len, choices))
            if share >= rarest:
                ways += [(faces + more, share) for more in product(*choices)]
    return dict(chances)


def random_notation(rng, counts, sides, depth=2):
    """Mostly legal, with every rule of the notation."""

    def sometimes(chance, *options):
        return rng.choice(options) if rng.random() < chance else ""

    def faces():
        return rng.choice(["", "=", ">=", "<="]) + str(rng.randint(1, 4))

    def dice():
        return (
            f"{rng.choice(counts)}d{rng.choice(sides)}"
            + sometimes(0.25, f"ro{faces()}", f"rr{faces()}")
            + sometimes(0.4, "!", "!", "!!", "!p", "xo", f"!{faces()}", "min2", "max2")
        )

    def pool():
        members = [rng.choice([dice(), dice(), f"d{rng.choice(sides)}+1", "2"]) for _ in range(3)]
        n, joint = rng.choice(counts), rng.choice(",,+")
        return (
            rng.choice([dice(), dice(), "{" + joint.join(members[: rng.randint(1, 3)]) + "}"])
            + sometimes(0.5, "kh", "kl", f"kh{n}", f"kl{n}", "dl", f"dh{n}", "dl1dh1")
            + sometimes(0.25, f"cs{faces()}", f"cs{faces()}f1")
            + sometimes(0.05, "sa", "sd")
        )

    if not depth or rng.random() < 0.45:
        return pool() if rng.random() < 0.8 else str(rng.randint(-3, 9))
    a, b = (random_notation(rng, counts, sides, depth - 1) for _ in range(2))
    rounding = rng.choice(["floor", "ceil", "round"])
    divided = f"{rounding}(({a})/{rng.randint(1, 4)})"
    return rng.choice([f"{a}+{b}", f"{a} - {b}", f"{a}-({b})", f"({a})*({b})", f"-({a})", divided])
