"""The pages that an adventure's maps take."""

from collections.abc import Sequence

from sheets.adventures.booklet.job import FullPage
from sheets.cartography.charts import Chart
from sheets.cartography.pages import pages_of


def map_pages(charts: Sequence[Chart]) -> list[FullPage]:
    return [FullPage(*page) for page in pages_of(charts)]
