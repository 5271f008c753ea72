"""Printing cards: against a running Chromium, as the deck grows, and beside a game in play."""

import asyncio
import html
import itertools
import random
import time
from collections.abc import Callable
from importlib.resources import files
from zipfile import ZipFile

from django.conf import settings
from playwright.sync_api import sync_playwright

from benchmarks.tables import Account, Table, median_ms, p95_ms, running_server, verdict
from rulesets.engine.cards import Card, Deck
from sheets.decks.formats.files import write_deck
from sheets.decks.printing.job import print_cards
from sheets.decks.printing.options import MAX_CARDS_PER_JOB, Options
from sheets.pdf.icons import icon_names
from tests.browser.conftest import CHROMIUM

ROUNDS = 15
LARGE_JOBS = 2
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
    return time.perf_counter() - start


def report(what: str, measured_ms: float, baseline_ms: float, target: float) -> None:
    ratio = verdict(measured_ms / baseline_ms, target)
    print(f"{what}: {measured_ms:.1f} ms / {baseline_ms:.1f} ms = {ratio}")


def rendering() -> None:
    with files("lucide").joinpath("lucide.zip").open("rb") as file, ZipFile(file) as archive:
        svgs = {name: archive.read(f"{name}.svg").decode() for name in ICONS}
    ours, theirs, large = [], [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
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
    print(f"First deck in a process, loading fonts and icons: {1000 * ours[0]:.0f} ms")
    report("36 cards, gmtools / Chromium", median_ms(ours[1:]), median_ms(theirs[1:]), 0.5)
    report("360 cards / 36 cards", median_ms(large[1:]), median_ms(ours[1:]), 12)


async def beside_play(printer: Account, table: Table) -> None:
    """A player rolls, with six viewers. Each job is followed by as many rolls with no job."""
    deck = write_deck(fresh_deck(MAX_CARDS_PER_JOB), "json")
    key = printer.api.post("decks", content=deck).raise_for_status().json()["key"]
    sockets = await table.watchers()

    def large_job() -> None:
        query = {"deck": key, "backs": "long-edge"}
        printer.api.get("decks/cards.pdf", params=query, timeout=600).raise_for_status()

    async def roll() -> float:
        await asyncio.sleep(0.03)
        return await table.players[0].act(table.id, "roll", expression="d20+3")

    for _ in range(20):
        await roll()
    busy, idle, jobs = [], [], []
    for _ in range(LARGE_JOBS):
        job = asyncio.create_task(asyncio.to_thread(timed, large_job))
        while not job.done():
            busy.append(await roll())
        jobs.append(job.result())
        while len(idle) < len(busy):
            idle.append(await roll())
    await asyncio.gather(*(socket.close() for socket in sockets))
    print(f"{MAX_CARDS_PER_JOB:,} different cards with backs: {median_ms(jobs) / 1000:.1f} s a job")
    report(f"95th percentile of {len(busy)} rolls, printing / idle", p95_ms(busy), p95_ms(idle), 2)


def main() -> None:
    settings.configure(USE_I18N=False)  # for the few words in a page's margin
    rendering()
    with running_server() as server:
        asyncio.run(beside_play(Account(server, "Printer"), Table(Account(server))))


if __name__ == "__main__":
    main()
