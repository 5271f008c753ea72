"""The least that a Django site can do: one view, no middleware and no database, on uvicorn."""

import sys

import uvicorn
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path


def nothing(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", headers={"Content-Length": "2"})


urlpatterns = [path("", nothing)]

if __name__ == "__main__":
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"])
    port = int(sys.argv[sys.argv.index("--port") + 1])
    uvicorn.run(get_asgi_application(), port=port, log_level="warning", lifespan="off")
