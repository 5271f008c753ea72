import gc
import os

import django
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gmtools.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from gmtools.handler import Handler  # noqa: E402
from gmtools.headers import with_plain_headers  # noqa: E402
from sheets.play.live.application import with_live_updates  # noqa: E402

application = with_plain_headers(with_live_updates(Handler()))

# Load every view now, and not in the first request. All this lives as long as the process, and
# a collector that went through it again would hold up every table.
reverse("healthz")
gc.freeze()
# With 100 busy tables a full collection takes 0.2 s, and by default comes every few seconds.
gc.set_threshold(20_000)
