"""The JSON of EURLEX57K, the Caselaw Access Project and CourtListener, as our own fields."""

import re
from typing import Any

from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _

from legalsearch.documents.dates import dates_in
from legalsearch.documents.readers.captions import caption_of
from legalsearch.documents.readers.webpages import fields_of_html
from legalsearch.errors import UserError

Fields = dict[str, Any]

EUROVOC = "http://eurovoc.europa.eu/"

_CELEX = re.compile(r"\d(?P<year>\d{4})(?P<type>[A-Z])")
_CELEX_TYPES = {"R": "Regulation", "L": "Directive", "D": "Decision"}
_HEADNOTE = re.compile(r"^\d+\. ([^\n—]*—[^\n]*\n[^\n]+)", re.MULTILINE)
# Best first. The first has paragraphs and, unlike most, a caption that is marked up.
_COURTLISTENER_MARKUP = (
    *("html", "html_columbia", "html_lawbox", "xml_harvard", "html_anon_2020"),
    "html_with_citations",
)


def from_publisher(record: Fields) -> Fields | None:
    """None if the record is in no publisher's shape."""
    if "text" in record:
        return None
    if "celex_id" in record:
        convert, publisher = _eurlex, "EURLEX57K"
    elif "casebody" in record:
        convert, publisher = _caselaw, "Caselaw Access Project"
    elif "plain_text" in record or "html_with_citations" in record:
        convert, publisher = _courtlistener, "CourtListener"
    else:
        return None
    try:
        return convert(record)
    except (KeyError, TypeError, AttributeError) as error:
        raise UserError(
            _("it looks like a record of %(publisher)s, but differs (%(error)r)")
            % {"publisher": publisher, "error": error}
        ) from None


def _eurlex(act: Fields, /) -> Fields:
    celex, title = act["celex_id"], act.get("title") or ""
    body = act.get("main_body") or []
    recitals = act.get("recitals") or ""
    # The data set cuts "THE COMMISSION, Having regard…" before the comma.
    opening = (act.get("header") or "").rstrip() + ("" if recitals[:1] == "," else "\n") + recitals
    parts = [opening, *([body] if isinstance(body, str) else body), act.get("attachments") or ""]
    code = _CELEX.match(celex)
    concepts = act.get("eurovoc_concepts") or act.get("concepts") or []
    return {
        "id": celex,
        "title": title,
        "text": "\n\n".join(filter(None, (part.strip() for part in parts))),
        "date": _date_of_act(title, int(code["year"])) if code else None,
        "type": act.get("type") or (code and _CELEX_TYPES.get(code["type"])),
        "source": "EUR-Lex",
        "language": "en",
        "url": f"https://eur-lex.europa.eu/legal-content/EN/TXT/?uri=CELEX:{celex}",
        "descriptors": [f"{EUROVOC}{concept}" for concept in concepts],
    }


def _date_of_act(title: str, year: int) -> str:
    """An act may be numbered a few years after its date; an older date is another act's."""
    near = (each.date for each in dates_in(title) if year - 3 <= each.date.year <= year + 1)
    return str(next(near, year))


def _caselaw(case: Fields) -> Fields:
    body = case["casebody"].get("data", case["casebody"])
    if isinstance(body, str):
        fields = fields_of_html(body)
    else:
        head = body.get("head_matter") or ""
        parts = [head, *(opinion["text"] for opinion in body["opinions"])]
        fields = {
            "text": "\n\n".join(filter(str.strip, "\n".join(parts).split("\n"))),
            "headnotes": [note.replace("\n", " ") for note in _HEADNOTE.findall(head)],
        }
    cited = sorted(case.get("citations") or [], key=lambda each: each.get("type") != "official")
    citations = [each["cite"] for each in cited]
    cites = [key for each in case.get("cites_to") or [] for key in each.get("case_ids", [])]
    return fields | {
        "id": f"cap-{case['id']}",
        "title": case.get("name_abbreviation") or case.get("name"),
        "date": _nearest_real_date(case.get("decision_date") or ""),
        "type": "case",
        "source": (case.get("court") or {}).get("name"),
        "language": "en",
        "citation": citations[0] if citations else None,
        "parallel_citations": citations[1:],
        "docket": re.sub(r"^Nos?\. ", "", case.get("docket_number") or ""),
        "cites": [f"cap-{key}" for key in cites],
        "url": case.get("frontend_url"),
        "jurisdiction": (case.get("jurisdiction") or {}).get("name_long"),
    }


def _nearest_real_date(written: str) -> str:
    """The reporters were scanned, so a few cases were decided on 30 February."""
    try:
        parse_date(written)
    except ValueError:
        return written[:7]
    return written


def _courtlistener(opinion: Fields) -> Fields:
    markup = next(filter(None, map(opinion.get, _COURTLISTENER_MARKUP)), None)
    if markup:
        fields = fields_of_html(markup)
    else:
        fields = caption_of(opinion["plain_text"]) | {"text": opinion["plain_text"]}
    path = opinion.get("absolute_url") or ""
    slug = path.rstrip("/").rpartition("/")[2].replace("-", " ").title().replace(" V ", " v. ")
    cited = (str(each).rstrip("/").rpartition("/")[2] for each in opinion.get("opinions_cited", []))
    cluster = opinion["cluster"] if isinstance(opinion.get("cluster"), dict) else opinion
    return fields | {
        "id": f"courtlistener-{opinion['id']}",
        "title": cluster.get("case_name") or fields.get("title") or slug,
        "date": cluster.get("date_filed") or fields.get("date"),
        "type": "case",
        "source": fields.get("source") or "CourtListener",
        "language": "en",
        "url": f"https://www.courtlistener.com{path}" if path.startswith("/") else None,
        "cites": [f"courtlistener-{key}" for key in cited],
    }
