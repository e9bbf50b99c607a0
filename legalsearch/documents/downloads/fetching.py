from importlib.metadata import version
from pathlib import Path

from django.utils.translation import gettext as _

from legalsearch.documents import limits
from legalsearch.documents.records import is_web_address
from legalsearch.errors import UserError
from legalsearch.progress import Progress


def obtain(source: str, target: Path, progress: Progress) -> Path:
    """A path on disk is used where it is; an address is downloaded to `target`."""
    if is_web_address(source):
        _download(source, target, progress)
        return target
    if not Path(source).exists():
        raise UserError(_("There is no file or folder named %s.") % source)
    return Path(source)


def beside(source: str, name: str) -> str:
    if is_web_address(source):
        return f"{source.partition('?')[0].rpartition('/')[0]}/{name}"
    return str(Path(source, name) if Path(source).is_dir() else Path(source).with_name(name))


def _download(address: str, target: Path, progress: Progress) -> None:
    import httpx

    stage = _("Downloading %s") % target.name
    headers = {"User-Agent": f"legalsearch/{version('legalsearch')}", "Accept-Encoding": "identity"}
    try:
        with (
            httpx.stream("GET", address, headers=headers, follow_redirects=True, timeout=30) as got,
            target.open("wb") as file,
        ):
            if got.is_success:
                total = int(got.headers.get("Content-Length", 0))
                for piece in got.iter_bytes(limits.MEGABYTE):
                    file.write(piece)
                    if max(total, file.tell()) > limits.LARGEST_DOWNLOAD:
                        raise UserError(_("%s is larger than the limit on downloads.") % address)
                    progress(stage, file.tell(), max(total, file.tell()))
                return
            reason = f"HTTP {got.status_code} {got.reason_phrase}"
    except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
        reason = str(error) or type(error).__name__
    raise UserError(
        _("%(address)s could not be downloaded (%(reason)s).")
        % {"address": address, "reason": reason}
    )
