"""Small files of each format, made on the spot."""

import io
import json
import zipfile
import zlib

import openpyxl

from legalsearch.documents.readers.base import Options, Remark, SourceFile
from legalsearch.documents.reading import read_file, read_records


def read_one(name, content):
    [record] = read_records(name, content.encode() if isinstance(content, str) else content)
    return record


def remarks_on(name, content):
    file = SourceFile.of(name, content.encode() if isinstance(content, str) else content)
    return [str(entry) for entry in read_file(file, Options()) if isinstance(entry, Remark)]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def word(body, **parts):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped(
        {
            f"word/{name}.xml": f"<w:{name} {namespace}>{xml}</w:{name}>"
            for name, xml in parts.items()
        }
    )


def typeset(*lines):
    """A page's drawing commands. A line is its text, or (text, size); "" leaves a gap."""
    commands = []
    for number, line in enumerate(lines):
        text, size = (line, 12) if isinstance(line, str) else line
        commands.append(f"BT /F {size} Tf 72 {740 - 14 * number} Td ({text}) Tj ET")
    return "\n".join(commands).encode()


def scan_of(*lines):
    """A page that holds only a picture of these lines."""
    import pypdfium2

    bitmap = pypdfium2.PdfDocument(pdf(typeset(*lines)))[0].render(scale=2, grayscale=True)
    pixels = zlib.compress(bytes(bitmap.buffer)).hex()
    size = f"/W {bitmap.stride} /H {bitmap.height} /BPC 8 /CS /G /F [/AHx /Fl]"
    return f"q 612 0 0 792 0 0 cm BI {size} ID {pixels}> EI Q".encode()


def pdf(*pages, locked=False):
    """Pages are drawing commands, which are stored deflated."""
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        b"<< /Filter /Standard /V 1 /R 2 /P -4 /O <%s> /U <%s> >>" % (b"ab" * 32, b"cd" * 32),
    ]
    for number, commands in enumerate(map(zlib.compress, pages)):
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents %d 0 R "
            b"/Resources << /Font << /F 3 0 R >> >> >>" % (6 + 2 * number),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%s\nendstream"
            % (len(commands), commands),
        ]
    content, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(content)
        content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    lock = b"/Encrypt 4 0 R /ID [<01> <01>]" if locked else b""
    size = len(objects) + 1
    trailer = b"trailer\n<< /Size %d /Root 1 0 R %s >>\n" % (size, lock)
    end = b"startxref\n%d\n%%%%EOF" % len(content)
    return content + b"xref\n0 %d\n" % size + table + trailer + end


def cap_case(number=1, **fields):
    return {
        "id": number,
        "name": "ALDER et al. v. BIRCH",
        "name_abbreviation": "Alder v. Birch",
        "decision_date": "1901-11",
        "docket_number": "No. 12",
        "citations": [
            {"type": "parallel", "cite": "3 P. 4"},
            {"type": "official", "cite": f"1 Test {number}"},
        ],
        "court": {"name": "Test District Court"},
        "cites_to": [{"cite": "9 Test 9", "case_ids": [9]}, {"cite": "8 Test 8"}],
        "casebody": {
            "head_matter": "ALDER v. BIRCH.\n1. Mines — Trespass.\nDigging is a trespass.",
            "opinions": [{"text": "OAK, Judge.\nThe claim was staked"}, {"text": "and I dissent."}],
        },
    } | fields


def eurlex_act(celex="31993L0001", **fields):
    return {
        "celex_id": celex,
        "title": "Council Directive 93/1/EEC of 4 May 1993 on kites",
        "header": "THE COUNCIL",
        "recitals": ",\nWhereas kites fly;",
        "main_body": ["Kites shall be red.", "This is addressed to the Member States."],
        "eurovoc_concepts": ["11"],
    } | fields
