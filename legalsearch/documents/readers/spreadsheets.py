"""Tables of documents, one a row, and sheets of metadata about other files."""

import hashlib
from collections import Counter

from django.utils.translation import gettext as _

from legalsearch.documents.dates import DateOrder, order_of
from legalsearch.documents.readers.base import Description, Entries, Options, Remark, SourceFile
from legalsearch.documents.readers.fields import field_names, is_field, with_lists
from legalsearch.documents.readers.tables import Table, read_tables
from legalsearch.documents.records import FIELDS, record_from
from legalsearch.errors import UserError


def read(file: SourceFile, options: Options) -> Entries:
    tables = read_tables(file.name, file.read(), is_field)
    usable = [table for table in tables if {"text", "file"} & set(_names(table))]
    if not usable:
        raise UserError(
            _(
                "no column is headed “text” (for documents) or “file” (for metadata about files); "
                "the headings are: %s"
            )
            % ", ".join(tables[0].header)[:200]
        )
    for table in tables:
        if table in usable:
            yield from _entries(table, options)
        else:
            message = _("the sheet “%s” has no column headed “text”, and was skipped")
            yield Remark(message % table.sheet, is_problem=False)


def _names(table: Table) -> list[str]:
    """A name for each column: ours where it is known, and never the same one twice."""
    names = list(field_names(tuple(table.header)))
    uses: Counter[str] = Counter()
    for column, name in enumerate(names):
        uses[name] += 1
        if not name or uses[name] > 1:
            names[column] = f"{name} {column + 1}".strip()
    return names


def _entries(table: Table, options: Options) -> Entries:
    names = _names(table)
    order = options.date_order or _order_in(table, names)
    repeated = [name for name, count in Counter(table.header).items() if count > 1]
    for name in filter(FIELDS.__contains__, field_names(tuple(repeated))):
        if name != "descriptors":
            raise UserError(_("two columns are headed “%s”: rename one") % name)
    if "text" in names and "id" not in names and "file" not in names:
        yield Remark(
            _("with no column headed “id”, a row that is edited will load as a new document"),
            is_problem=False,
        )
    for line, cells in table.rows:
        place = f"{table.sheet}, " + _("row %d") % line if table.sheet else _("line %d") % line
        try:
            if len(cells) > len(names):
                raise UserError(
                    _("it has more cells than there are headings: is a quotation mark missing?")
                )
            fields = dict(zip(names, cells, strict=True))
            if "descriptors" in names:  # which may be spread over several columns of one name
                heading = table.header[names.index("descriptors")]
                columns = zip(table.header, cells, strict=False)
                fields["descriptors"] = "\n".join(
                    cell for name, cell in columns if name == heading and cell
                )
            if "text" in names:
                fields.setdefault("id", fields.get("file") or _made_up_id(fields))
                yield record_from(with_lists(fields), order)
            else:
                yield _description(fields, order, place)
        except UserError as error:
            yield Remark(str(error), place)


def _description(fields: dict[str, str], order: DateOrder | None, place: str) -> Description:
    name = fields.pop("file").replace("\\", "/")
    if not name:
        raise UserError(_("“file” is missing"))
    described = record_from(
        with_lists(fields) | {"id": fields.get("id") or name, "text": "-"}, order
    )
    described.key, described.text = fields.get("id", ""), ""
    return Description(name, described, place)


def _order_in(table: Table, names: list[str]) -> DateOrder | None:
    if "date" not in names:
        return None
    column = names.index("date")
    return order_of(row.cells[column] for row in table.rows)


def _made_up_id(fields: dict[str, str]) -> str:
    return hashlib.sha256("\0".join(fields.values()).encode()).hexdigest()[:16]
