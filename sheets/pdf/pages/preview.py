"""One page of a job as a picture, with what there is to know before printing it."""

from collections.abc import Sequence
from typing import NamedTuple

from sheets.pdf.pages.job import Options, Sheet
from sheets.pdf.pages.paging import print_sheets
from sheets.pdf.pictures import Picture, pictures_of


class Preview(NamedTuple):
    picture: Picture
    page: int
    pages: int
    warnings: list[str]


def preview(sheets: Sequence[Sheet], options: Options, page: int) -> Preview:
    """`page` counts from 1; one past the end gives the last."""
    printed = print_sheets(sheets, options)
    page = min(page, printed.pages)
    (picture,) = pictures_of(printed.pdf, [page - 1])
    return Preview(picture, page, printed.pages, printed.warnings)
