from django.http import HttpRequest, HttpResponseBase
from django.middleware import gzip

ALREADY_COMPRESSED = ("image/png", "image/jpeg", "image/webp", "application/pdf", "application/zip")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_part_or_none = response.status_code in (206, 304) or request.method == "HEAD"
        if is_part_or_none or response.get("Content-Type") in ALREADY_COMPRESSED:
            return response
        return super().process_response(request, response)
