from sheets.archives import limits
from sheets.base import body_limits

body_limits.expect(r"/tables/import/?$", limits.MAX_FILE_BYTES)
