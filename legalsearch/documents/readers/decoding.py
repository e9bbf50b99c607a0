from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from legalsearch.errors import UserError

# Left to choose among all code pages, the detector takes short Portuguese for Romanian.
_ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252")


def decode(content: bytes, declared: str | None = None) -> str:
    """The text of a file in Unicode, in Windows' Western encoding, or in the one it declares."""
    candidates = [*_ENCODINGS, declared] if declared else list(_ENCODINGS)
    match = from_bytes(content, cp_isolation=candidates, threshold=1.0).best()
    if match is None or "\0" in (text := str(match)):
        raise UserError(_("it is not text in a known encoding: save it as UTF-8"))
    return text
