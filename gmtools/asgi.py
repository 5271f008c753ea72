import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
_django = get_asgi_application()

# These need the apps loaded.
from gmtools.body_limits import with_body_limits  # noqa: E402
from sheets.live.application import with_live_updates  # noqa: E402

application = with_live_updates(with_body_limits(_django))
