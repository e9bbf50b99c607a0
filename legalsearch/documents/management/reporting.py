from django.core.management import BaseCommand

from legalsearch.documents.reading import located
from legalsearch.documents.report import LoadReport
from legalsearch.errors import UserError


def print_report(command: BaseCommand, report: LoadReport) -> None:
    """Fails if anything was left unloaded, so that a script notices."""
    for file in report.files:
        for remark in file.all_remarks():
            command.stderr.write(located(file.shown, remark))
        if file.outcomes["updated"]:
            command.stdout.write(f"{file.shown}: {file.outcome()}")
    for path, fate in report.vanished_files():
        command.stdout.write(f"{path}: vanished. {fate}")
    for note in report.all_notes():
        command.stderr.write(note)
    if not report.saved.total:
        raise UserError(report.summary())
    command.stdout.write(report.summary())
    if report.problems:
        raise UserError(report.shortfall())
