"""The booklet's maps: the GM's, and one to give the players."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from django.utils.translation import gettext as _
from PIL import Image
from reportlab.lib.utils import ImageReader

from sheets.cartography import cutting, sight
from sheets.cartography.charts import Chart
from sheets.cartography.ink import legend
from sheets.cartography.ink.marks import FLOOR, SECRET, Box, Label, Mark, circle, lines_of
from sheets.cartography.ink.paper import Sheet, print_drawing
from sheets.cartography.plan import Plan, is_place, middle_of
from sheets.pdf.document import MM, Document, Printed, paper_size
from sheets.pdf.pages.outlines import Rect

PRINTED_SIDE = 3000  # pixels
WIDE = 1.4  # times its height, from which a map is printed on its side


def pages_of(
    charts: Sequence[Chart],
) -> Iterator[tuple[str, Callable[[Document, Rect], None], bool]]:
    """Each page's title, what draws it, and whether it is for the players."""
    for number, chart in enumerate(charts, 1):
        name = chart.level.name or _("Level %(number)s") % {"number": number}
        title = _("Map: %(name)s") % {"name": name} if len(charts) > 1 else _("Map")
        yield title, partial(_print, chart, False), False
    for number, chart in enumerate(charts, 1):
        numbered = _("Players’ map %(number)s") % {"number": number}
        yield numbered if len(charts) > 1 else _("Players’ map"), partial(_print, chart, True), True


def players_copy(chart: Chart, title: str, paper: str) -> Printed:
    with Document(paper_size(paper), title) as document:
        _print(chart, True, document, Rect(0, 0, document.width, document.height).inset(12 * MM))
        document.end_page()
        return document.finish()


def _print(chart: Chart, for_players: bool, document: Document, room: Rect) -> None:
    plan = Plan(chart.level)
    width, height = chart.level.pixels or Box.around(cutting.joined(plan.spaces.values()), 0)[2:]
    document.canvas.saveState()
    if width > WIDE * height:
        document.canvas.transform(0, 1, -1, 0, room.right, room.y)
        room = Rect(0, 0, room.height, room.width)
    if chart.picture:
        _print_picture(chart.picture, plan, for_players, document, room)
    elif seen := sight.without_secrets(plan) if for_players else sight.whole(plan):
        if not for_players:
            room = legend.print_below(seen, document, room)
        print_drawing(seen, document, room)
    document.canvas.restoreState()


def _print_picture(
    content: bytes, plan: Plan, for_players: bool, document: Document, room: Rect
) -> None:
    """The players get its places alone, if it has any, without the notes round and between them."""
    places = {key: shape for key, shape in plan.spaces.items() if is_place(key)}
    if for_players and places:
        box, picture = cutting.cut_out(cutting.decoded(content), cutting.joined(places.values()))
    else:
        picture = cutting.decoded(content)
        box = Box(0, 0, *picture.size)
    flat = Image.new("RGB", picture.size, "white")
    flat.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    flat.thumbnail((PRINTED_SIDE, PRINTED_SIDE))
    flat.save(jpeg := io.BytesIO(), "JPEG", quality=88)
    sheet = Sheet(document, room, box)
    left, top = sheet.left + box.x * sheet.scale, sheet.top - box.y * sheet.scale
    width, height = box.width * sheet.scale, box.height * sheet.scale
    document.canvas.drawImage(ImageReader(jpeg), left, top - height, width, height)
    if places and not for_players:
        point, spots = 1 / sheet.scale, {key: middle_of(shape) for key, shape in places.items()}
        outlines = [line for shape in places.values() for line in lines_of(shape)]
        discs = [circle(*spot, (5 + 2 * min(len(key), 4)) * point) for key, spot in spots.items()]
        sheet.ink([Mark(outlines, point, SECRET), Mark(discs, point / 2, fill=FLOOR)])
        sheet.write([Label(key, *spot, 10 * point) for key, spot in spots.items()])
