import gc
import os

from django.core.asgi import get_asgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
_django = get_asgi_application()

# These need the apps loaded.
from gmtools.body_limits import with_body_limits  # noqa: E402
from gmtools.headers import with_plain_headers  # noqa: E402
from sheets.live.application import with_live_updates  # noqa: E402

application = with_plain_headers(with_live_updates(with_body_limits(_django)))

# Load every view now, and not in the first request. All this lives as long as the process, and
# a collector that went through it again would hold up every table.
reverse("healthz")
gc.freeze()
# With 100 busy tables a full collection takes 0.2 s, and by default comes every few seconds.
gc.set_threshold(20_000)
