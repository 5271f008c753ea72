"""Printing cards: against a running Chromium, and as the deck grows."""

import html
import itertools
import random
import shutil
import statistics
import time
from collections.abc import Callable
from importlib.resources import files
from zipfile import ZipFile

from playwright.sync_api import sync_playwright

from rulesets.engine.cards import Card, Deck
from sheets.printing.cards.job import print_cards
from sheets.printing.cards.options import Options
from sheets.printing.icons import icon_names

ROUNDS = 15
ICONS = random.Random(0).sample(sorted(icon_names()), 36)
STYLE = """@page { size: A4; margin: 15mm 9mm } body { margin: 0; font: 9pt sans-serif }
div { float: left; box-sizing: border-box; width: 63.5mm; height: 88.9mm; padding: 4mm;
border: 1px solid; break-inside: avoid } svg { width: 18mm; height: 18mm }"""
_seeds = itertools.count()


def fresh_deck(size: int) -> Deck:
    """Invented words, new at each call, so that no cache of words or cards can help."""
    rng = random.Random(next(_seeds))

    def words(count: int) -> str:
        letters = "eeeettaaooiinnsshrrdlcumwfgypbvk"
        made = ("".join(rng.choices(letters, k=rng.randint(2, 7))) for _ in range(count))
        return " ".join(made).capitalize()

    cards = [
        Card(
            title=words(2),
            text=f"{words(rng.randint(20, 60))}.",
            group=words(1),
            kind=words(1),
            when=words(5),
            after=words(3),
            icon=ICONS[place % len(ICONS)],
        )
        for place in range(size)
    ]
    return Deck(name="Benchmark", cards=tuple(cards))


def as_html(deck: Deck, svgs: dict[str, str]) -> str:
    def block(card: Card) -> str:
        parts = (card.group, card.text, card.when, card.after, card.kind)
        paragraphs = "".join(f"<p>{html.escape(part)}</p>" for part in parts)
        return f"<div><b>{html.escape(card.title)}</b><br>{svgs[card.icon]}{paragraphs}</div>"

    return f"<!doctype html><style>{STYLE}</style>{''.join(map(block, deck.cards))}"


def timed(function: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def report(what: str, measured: list[float], baseline: list[float], target: float) -> None:
    top, bottom = statistics.median(measured), statistics.median(baseline)
    verdict = "met" if top / bottom <= target else "MISSED"
    print(f"{what}: {top:.0f} ms / {bottom:.0f} ms = {top / bottom:.2f} (≤ {target}, {verdict})")


def main() -> None:
    with files("lucide").joinpath("lucide.zip").open("rb") as file, ZipFile(file) as archive:
        svgs = {name: archive.read(f"{name}.svg").decode() for name in ICONS}
    ours, theirs, large = [], [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()

        def chromium(markup: str) -> None:
            page.set_content(markup)
            page.pdf(prefer_css_page_size=True)

        for _ in range(1 + ROUNDS):
            deck = fresh_deck(36)
            ours.append(timed(print_cards, deck, Options()))
            large.append(timed(print_cards, fresh_deck(360), Options()))
            theirs.append(timed(chromium, as_html(deck, svgs)))
        browser.close()
    print(f"First deck in a process, loading fonts and icons: {ours[0]:.0f} ms")
    report("36 cards, gmtools / Chromium", ours[1:], theirs[1:], 0.5)
    report("360 cards / 36 cards", large[1:], ours[1:], 12)


if __name__ == "__main__":
    main()
