import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
_django = get_asgi_application()

from sheets.live.application import with_live_updates  # noqa: E402  (it needs the apps loaded)

application = with_live_updates(_django)
