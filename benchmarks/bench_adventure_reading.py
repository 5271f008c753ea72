"""Reading an adventure: ten times the text may take at most twelve times as long."""

import time

from sheets.adventures.reader import read_adventure

ROOM = """{heading}{number}. Vestry
> Mouldy robes hang in rows.

A blade in the wardrobe: DEX 15 or 2d6 damage. 1d4 giant rats nest behind
it, on 30 sp and a potion. A hatch leads to {next}.

Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3 + paralysis), THAC0 18 [+1], ML 9

"""
ROUNDS = 3


def cpu_seconds(text: str, times: int) -> float:
    started = time.process_time()
    for _time in range(times):
        read_adventure(text)
    return (time.process_time() - started) / times


def main() -> None:
    for name, heading in (("Markdown", "## "), ("Pasted text", "")):
        rooms = [ROOM.format(heading=heading, number=at, next=at + 1) for at in range(1, 501)]
        short, long = "".join(rooms[:50]), "".join(rooms)
        pairs = [(cpu_seconds(short, 5), cpu_seconds(long, 1)) for _round in range(ROUNDS)]
        small, large = map(min, zip(*pairs, strict=True))
        verdict = "met" if large <= 12 * small else "MISSED"
        print(f"{name}: 500 places in {large:.2f} s, {large / small:.1f}x 50 (12x: {verdict})")


if __name__ == "__main__":
    main()
