from html import escape

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from dialogue import wording
from dialogue.columns import Column
from dialogue.context import Act
from dialogue.typeset import Wrapping, typeset
from dialogue.views import research
from legalsearch.index.highlights import Marked

register = template.Library()
register.filter("number", wording.number)


@register.filter
def marked(text: Marked) -> SafeString:
    marks = [Wrapping(start, end, "<mark>", "</mark>") for start, end in text.spans]
    return typeset(text.text, [(0, len(text.text))], marks)[0]


@register.filter
def signed(act: Act) -> str:
    return research.signed(act)


@register.simple_tag
def group_rows(column: Column, place: int, typical_address: str) -> SafeString:
    """In Python, since a page has some sixty of these and the template engine would take longer
    over them than the search itself."""
    tick, exclude, typical = _("Tick"), _("Exclude"), _("Typical titles")
    groups = [*column.groups, *([column.other] if column.others else [])]
    largest = max(group.count for group in groups)
    rows = []
    for group in groups:
        choice, label = group.choice, escape(group.label)
        is_other = group is column.other
        shown = escape(_("Other") if is_other else wording.shortened(group.label))
        terms = f"<small>{escape(', '.join(group.terms))}</small>" if group.terms else ""
        rows.append(
            f'<li class="group{" other" * is_other}">'
            f'<input type="checkbox" name="pick" value="{place}:{choice}" aria-label="{tick}: {label}">'
            f'<button class="open" name="choose" value="{choice}" title="{label}">'
            f'<span class="label">{shown}{terms}</span> <span class="count">{wording.number(group.count)}</span>'
            f'<svg class="bar" aria-hidden="true"><rect width="{max(100 * group.count / largest, 1):.1f}%" height="100%"/></svg>'
            f'</button><a class="tool peek" href="{typical_address}?choice={choice}" '
            f'aria-label="{typical}: {label}" title="{typical}">≡</a>'
            f'<button class="tool" name="exclude" value="{choice}" aria-label="{exclude}: {label}" title="{exclude}">−</button>'
            '<div class="unfolded"></div></li>'
        )
    return mark_safe("".join(rows))


@register.simple_tag
def year_histogram(years: dict[int, int]) -> SafeString:
    first, last, most = min(years), max(years), max(years.values())
    bars = format_html_join(
        "",
        '<rect x="{}" y="{}" width="0.8" height="{}"><title>{}: {}</title></rect>',
        (
            (year - first, 100 - height, height, year, wording.number(count))
            for year, count in sorted(years.items())
            for height in [max(100 * count // most, 3)]
        ),
    )
    return format_html(
        '<div class="histogram" aria-hidden="true"><svg viewBox="0 0 {} 100" preserveAspectRatio="none">'
        "{}</svg><span>{}</span><span>{}</span></div>",
        last - first + 1, bars, first, last,
    )  # fmt: skip
