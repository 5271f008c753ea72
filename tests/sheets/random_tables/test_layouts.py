"""Tables with known odds, written in many layouts: each is read with those odds, or refused."""

import csv
import io
import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

from sheets.random_tables.reader import Unreadable, read_rows

DICE = {
    **{f"d{sides}": [sides] for sides in (4, 6, 8, 10, 12, 20, 100)},
    **{"2d6": [6, 6], "3d6": [6, 6, 6], "2d10": [10, 10], "d66": [6, 6], "d4+d8": [4, 8]},
}
WORDS = [
    *("A wolf", "Rope, frayed", "1d6 goblins", "3 torches", "Each foe makes a Dexterity save."),
    *("You take 2 damage.", "Blind for 1d4 rounds.", "2d10 × 1,500 gp", "Меч", "Lose 5 gp"),
    *('"Halt!" she says', "Rain; then sun", "A 10-foot pole", "Fall 10 feet.", "Club (d6)"),
]


def made_up(rng):
    """The dice's name, and rows of (totals, words, chance)."""
    name = rng.choice(list(DICE))
    throws = list(product(*(range(1, sides + 1) for sides in DICE[name])))
    ways = Counter(10 * one[0] + one[1] if name == "d66" else sum(one) for one in throws)
    totals = sorted(ways)
    cuts = rng.sample(range(1, len(totals)), rng.randint(1, min(len(totals) - 1, 19)))
    spans = [totals[a:b] for a, b in pairwise([0, *sorted(cuts), len(totals)])]
    return name, [
        (span, rng.choice(WORDS), Fraction(sum(ways[total] for total in span), len(throws)))
        for span in spans
    ]


def labels(rng, name, rows, headed):
    dash, padded = rng.choice(["-", "–", " - ", " to ", "—"]), name == "d100" and rng.random() < 0.7

    def number(total):
        return f"{total % 100:02}" if padded else str(total)

    written = [
        dash.join(map(number, sorted({span[0], span[-1]}))) if len(span) != 2 or rng.random() < 0.8
        else rng.choice([",", ", "]).join(map(number, span))
        for span, *_ in rows
    ]  # fmt: skip
    if headed and not padded and rng.random() < 0.3:
        written[0] = rng.choice(["{} or less", "≤{}", "{} or lower"]).format(rows[0][0][-1])
        written[-1] = rng.choice(["{}+", "{} or more"]).format(rows[-1][0][0])
    return written


def typed(rng, header, pairs):
    mark = rng.choice([" ", ". ", ": ", ") ", " – ", "   "])
    title = (
        [rng.choice(["{} {}", "## {1} ({0})", "Roll {} for {}:"]).format(*header)] if header else []
    )
    return rng.choice(["\n", "\r\n", "\n\n"]).join(title + [mark.join(pair) for pair in pairs])


def wrapped(rng, header, pairs):
    def broken(words):
        parts = words.split()
        at = rng.randrange(len(parts))
        return " ".join(parts[:at]) + "\n" * bool(at) + " ".join(parts[at:])

    lines = [f"{label} {broken(words)}" for label, words in pairs]
    return "\n".join([" ".join(header)] * bool(header) + lines)


def cells(rng, lines):
    if rng.random() < 0.3:
        bold = rng.choice(["", "**"])
        text = [f"| {bold}{line[0]}{bold} | {' | '.join(line[1:])} |" for line in lines]
        return "\n".join([text[0], "|---|---|", *text[1:]])
    out = io.StringIO()
    csv.writer(out, delimiter=rng.choice("\t,;")).writerows(lines)
    return out.getvalue()


def sheet(rng, header, pairs):
    return cells(rng, [header] * bool(header) + pairs)


def numbers_last(rng, header, pairs):
    return cells(rng, [pair[::-1] for pair in [header or ("Roll", "Result"), *pairs]])


def two_columns(rng, header, pairs):
    half = (len(pairs) + 1) // 2
    lines = [header * 2] * bool(header)
    lines += [sum(pairs[at::half], ()) for at in range(half)]
    return cells(rng, lines) if rng.random() < 0.5 else "\n".join(map(" ".join, lines))


LAYOUTS = [typed, wrapped, sheet, numbers_last, two_columns]


def written(rng, *, damaged=False):
    """A text, its layout, and the rows that it means; or none, if a row was lost from it."""
    name, rows = made_up(rng)
    headed = damaged or name == "d4+d8" or rng.random() < 0.6
    pairs = list(zip(labels(rng, name, rows, headed), (row[1] for row in rows), strict=True))
    if damaged:
        del pairs[rng.randrange(len(pairs))]
    layout = rng.choice(LAYOUTS)
    text = layout(rng, (name, "Finds") if headed else (), pairs)
    return text, layout, None if damaged else [(words, chance) for _, words, chance in rows]


def read(text):
    try:
        return [(row.text, row.chance) for row in read_rows(text).rows]
    except Unreadable:
        return None


def test_a_table_is_read_with_the_right_odds_or_refused():
    rng, tried, taken = random.Random(1), Counter(), Counter()
    for _ in range(1500):
        text, layout, meant = written(rng)
        found = read(text)
        assert found in (meant, None), text
        tried[layout] += 1
        taken[layout] += found is not None
    assert all(taken[layout] > 0.6 * tried[layout] for layout in LAYOUTS)
    assert taken[typed] > 0.98 * tried[typed]


def test_a_table_that_lacks_a_row_of_its_dice_is_refused():
    rng = random.Random(2)
    for _ in range(400):
        text, *_ = written(rng, damaged=True)
        assert read(text) is None, text
