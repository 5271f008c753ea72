"""Links and codes as people pass them on."""

import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(url: str) -> SafeString:
    drawing = segno.make(url, error="m").svg_inline(omitsize=True, border=2, light="#fff")
    return mark_safe(drawing)


def readable_code(join_code: str) -> str:
    return f"{join_code[:5]}-{join_code[5:]}"
