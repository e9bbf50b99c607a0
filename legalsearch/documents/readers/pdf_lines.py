"""A program that reads a PDF from stdin and prints each page's lines as JSON.

It runs as a process of its own, without Django: PDFium is not safe in threads, and only the
operating system can limit what a malformed file makes it consume.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

# PDFium joins a line that ends in a hyphen to the next, and leaves this in the hyphen's place.
_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_SCAN_DPI = 300
_LONGEST_SIDE = 5000  # pixels
_MOST_STAMPED = 200  # characters that a court's filing stamp adds to a scan
_TESSERACT_LANGUAGES = {"en": "eng", "pt": "por"}

Line = tuple[str, float, float, float, float]  # as in pdf_layout.py


def main(language: str, most_pages: int, memory: int, seconds: int) -> dict[str, Any]:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        document = pdfium.PdfDocument(sys.stdin.buffer.read())
        if len(document) > most_pages:
            return {"refused": "long"}
        pages = [_page(document[number], language) for number in range(len(document))]
    except pdfium.PdfiumError as error:
        return {"refused": "locked" if "password" in str(error).lower() else "damaged"}
    return {"title": document.get_metadata_value("Title"), "pages": pages}


def _page(page: Any, language: str) -> dict[str, Any]:
    lines = _printed_lines(page)
    scan = None
    if _is_scan(page, sum(len(line[0]) for line in lines)):
        recognised = _recognised_lines(page, language)
        scan = "read" if recognised else "unread"
        lines = recognised or lines
    width = page.get_width()
    page.close()
    return {"lines": lines, "width": width, "scan": scan}


def _printed_lines(page: Any) -> list[Line]:
    characters = page.get_textpage()
    text = "".join(
        chr(min(raw.FPDFText_GetUnicode(characters, at), 0x10FFFF))
        for at in range(characters.count_chars())
    )
    height = page.get_height()
    lines = []
    for found in _LINE.finditer(text):
        if words := found[0].strip():
            first = found.start() + found[0].index(words)
            left = characters.get_charbox(first, loose=True)[0]
            right = characters.get_charbox(first + len(words) - 1, loose=True)[2]
            # From the middle, since a line may begin or end with a raised footnote mark.
            middle = first + len(words[: len(words) // 2 + 1].rstrip()) - 1
            _left, bottom, _right, top = characters.get_charbox(middle, loose=True)
            words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            words = re.sub("[\ufffe\x02]", "-", words)
            lines.append((words, left, right, height - bottom, top - bottom))
    return lines


def _is_scan(page: Any, characters: int) -> bool:
    if characters > _MOST_STAMPED:
        return False
    images = page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE])
    covered = sum(abs(m.a * m.d - m.b * m.c) for m in (image.get_matrix() for image in images))
    return covered > (page.get_width() * page.get_height() / 2 if characters else 0)


def _recognised_lines(page: Any, language: str) -> list[Line]:
    if not shutil.which("tesseract"):
        return []
    scale = min(_SCAN_DPI / 72, _LONGEST_SIDE / max(page.get_size()))
    bitmap = page.render(scale=scale, grayscale=True)
    pixels = bytes(bitmap.buffer)
    rows = (pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride))
    image = b"P5 %d %d 255\n" % (bitmap.width, bitmap.height) + b"".join(rows)
    model = _TESSERACT_LANGUAGES.get(language, "eng")
    if model not in _tesseract("--list-langs").split():
        model = "eng"
    table = _tesseract("-", "-", "-l", model, "--dpi", str(round(scale * 72)), "tsv", image=image)
    found: list[tuple[list[str], float, float, float]] = []
    for row in table.splitlines()[1:]:
        level, *_place, left, top, width, height, _confidence, word = row.split("\t")
        if level == "4":  # a line, whose words follow
            right, middle = int(left) + int(width), int(top) + int(height) / 2
            found.append(([], int(left) / scale, right / scale, middle / scale))
        elif word.strip():
            found[-1][0].append(word)
    return [(" ".join(words), left, right, y, 0) for words, left, right, y in found if words]


def _tesseract(*arguments: str, image: bytes = b"") -> str:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}  # Its threads only slow it down.
    result = subprocess.run(
        ["tesseract", *arguments], input=image, capture_output=True, env=environment, check=False
    )
    return result.stdout.decode() if result.returncode == 0 else ""


if __name__ == "__main__":
    json.dump(main(sys.argv[1], *map(int, sys.argv[2:])), sys.stdout)
