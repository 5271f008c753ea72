from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("sheets.site.urls")),
    path("accounts/", include("gmtools.accounts.urls")),
]

handler400 = "sheets.base.errors.bad_request"
handler404 = "sheets.base.errors.not_found"
handler500 = "sheets.base.errors.server_error"
