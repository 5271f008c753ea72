from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


@asynccontextmanager
async def playing() -> AsyncIterator[None]:
    """Open for as long as the server runs."""
    yield
