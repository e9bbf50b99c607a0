from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from legalsearch.errors import UserError


def decode(content: bytes, declared: str | None = None) -> str:
    """The text of a file in Unicode, in the encoding it declares, or in Windows' Western one."""
    # In this order, not by the library's scores, which take the UTF-8 of "N° 5" for "NÂ° 5".
    encodings = ["utf_8", "utf_32", "utf_16", *([declared] if declared else []), "cp1252"]
    matches = from_bytes(content, cp_isolation=encodings, threshold=1, preemptive_behaviour=False)
    match = min(matches, key=lambda each: encodings.index(each.encoding), default=None)
    # A stray NUL is harmless; many mean a binary file, or UTF-16 without its mark.
    if match is None or (text := str(match)).count("\0") > len(text) // 100:
        raise UserError(_("it is not text in a known encoding: save it as UTF-8"))
    return text
