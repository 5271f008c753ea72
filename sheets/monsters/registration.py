from rulesets.engine import bestiary
from sheets.base import body_limits

body_limits.expect(r"/stat-blocks/?$", bestiary.MAX_TEXT_BYTES)
