import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(address: str) -> SafeString:
    """An SVG with no size and no border: the sheet's margin is the blank that a camera needs."""
    return mark_safe(segno.make_qr(address).svg_inline(border=0, omitsize=True))
