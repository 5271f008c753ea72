from collections.abc import AsyncIterator
from typing import cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware import gzip

ALREADY_COMPRESSED = ("image/png", "image/jpeg", "image/webp", "application/pdf", "application/zip")


async def _in_one_piece(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    yield b"".join([chunk async for chunk in chunks])


class GZipMiddleware(gzip.GZipMiddleware):
    """Django gzips each chunk of an async stream by itself, and Chromium reads only the first.

    Static files are such streams. They are small, so each is joined before it is compressed.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.status_code == 206 or response.get("Content-Type") in ALREADY_COMPRESSED:
            return response
        if isinstance(response, StreamingHttpResponse) and response.is_async:
            chunks = cast(AsyncIterator[bytes], response.streaming_content)
            response.streaming_content = _in_one_piece(chunks)
        return super().process_response(request, response)
