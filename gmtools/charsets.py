from django.http import HttpRequest

from gmtools.gate import Gate


class Utf8Middleware(Gate):
    """Forms and queries are UTF-8, whatever the request's `Content-Type` says.

    Django would use any codec that is named there. Some raise, and some give lone surrogates.
    """

    def refusal(self, request: HttpRequest) -> None:
        if request.encoding is not None:
            request.encoding = "utf-8"
