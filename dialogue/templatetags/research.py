from html import escape
from itertools import starmap

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from dialogue import wording
from dialogue.columns import Column
from dialogue.typeset import Wrapping, typeset
from dialogue.views.clicks import signed
from legalsearch.index.highlights import Marked

register = template.Library()
register.filter("number", wording.number)
register.filter(signed)

_GROUP_ROW = """<li class="{kind}">
<input type="checkbox" name="pick" value="{place}:{choice}" aria-label="{tick}: {label}">
<button class="open" name="choose" value="{choice}" title="{label}">
<span class="label">{shown}{terms}</span> <span class="count">{count}</span>
<svg class="bar" aria-hidden="true"><rect width="{width}%" height="100%"/></svg></button>
<a class="tool peek" href="{typical_address}?choice={choice}" title="{typical}"
 aria-label="{typical}: {label}">≡</a>
<button class="tool" name="exclude" value="{choice}" title="{exclude}"
 aria-label="{exclude}: {label}">−</button>
<div class="unfolded"></div></li>"""
_HISTOGRAM = """<div class="histogram" aria-hidden="true">
<svg viewBox="0 0 {} 100" preserveAspectRatio="none">{}</svg><span>{}</span><span>{}</span></div>"""


@register.filter
def marked(text: Marked) -> SafeString:
    marks = [Wrapping(start, end, "<mark>", "</mark>") for start, end in text.spans]
    return typeset(text.text, [(0, len(text.text))], marks)[0]


@register.simple_tag
def group_rows(column: Column, place: int, typical_address: str) -> SafeString:
    """In Python, since a page has some sixty of these and the template engine would take longer
    over them than the search itself."""
    words = {"tick": _("Tick"), "exclude": _("Exclude"), "typical": _("Typical titles")}
    groups = [*column.groups, *([column.other] if column.others else [])]
    other = column.rest or _("Other")
    largest = max(group.count for group in column.groups)
    rows = (
        _GROUP_ROW.format(
            **words,
            kind="group other" if group is column.other else "group",
            place=place,
            choice=group.choice,
            label=escape(group.label),
            shown=escape(other if group is column.other else wording.shortened(group.label)),
            terms=f"<small>{escape(', '.join(group.terms))}</small>" if group.terms else "",
            count=wording.number(group.count),
            width=min(max(100 * group.count // largest, 1), 100),
            typical_address=typical_address,
        )
        for group in groups
    )
    return mark_safe("".join(rows))


@register.simple_tag
def year_histogram(years: dict[int, int]) -> SafeString:
    first, last, most = min(years), max(years), max(years.values())

    def bar(year: int, count: int) -> str:
        height = max(100 * count // most, 3)
        place = f'x="{year - first}" y="{100 - height}" width="0.8" height="{height}"'
        return f"<rect {place}><title>{year}: {wording.number(count)}</title></rect>"

    bars = mark_safe("".join(starmap(bar, sorted(years.items()))))
    return format_html(_HISTOGRAM, last - first + 1, bars, first, last)
