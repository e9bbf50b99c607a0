"""Searches that are run again whenever the library changes, and report each new match once."""

import logging
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import groupby
from smtplib import SMTPDataError, SMTPRecipientsRefused

import numpy as np
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from dialogue.constraints import describe
from dialogue.context import Act, Context
from dialogue.discretion import discreet
from dialogue.keeping import mail
from dialogue.keeping.models import Alert, Notice, digest_of, packed, unpacked
from dialogue.keeping.sharing import opening_act
from dialogue.ownership import Owner
from legalsearch.errors import Unavailable, UserError
from legalsearch.index.arrays import Rows
from legalsearch.index.cards import Card
from legalsearch.index.view import View, view_for
from legalsearch.jobs.locks import library_lock

MOST_ALERTS = 100
_LISTED_IN_AN_EMAIL = 20
_TRIED_FOR = timedelta(days=7)

logger = logging.getLogger(__name__)


@dataclass
class Round:
    matches: int = 0
    emails: int = 0
    unsent: int = 0


def context_of(alert: Alert) -> Context:
    return Context().after(Act.from_json(alert.search))


def shown_context(view: View, alert: Alert) -> Context:
    """To display. It runs in full, since a part that finds nothing today may do so tomorrow."""
    return Context().after(discreet(view, Act.from_json(alert.search)))


def title_of(view: View, alert: Alert) -> str:
    if alert.name:
        return alert.name
    words = " + ".join(describe(view, one) for one in shown_context(view, alert).constraints)
    return " ".join(words.split())[:200] or _("Everything")


def watch(view: View, owner: Owner, context: Context) -> Alert:
    """What matches today is not news. Asking twice gives the same alert."""
    alerts = Alert.objects.filter(owner.owns()).defer("seen")
    for alert in alerts:
        if context_of(alert).tree == context.tree:
            return alert
    if len(alerts) >= MOST_ALERTS:
        raise UserError(_("You can keep %(n)d alerts. Delete one first.") % {"n": MOST_ALERTS})
    return Alert.objects.create(
        search=replace(opening_act(context), collections=sorted(view.collections)).as_json(),
        language=translation.get_language(),
        seen=packed(_matches(view, context)),
        checked=_state(view),
        **owner.fields(),
    )


def readable_rows(view: View, notices: list[Notice]) -> Rows:
    """The latest found first, and among those the newest. Rights may have changed since."""
    found = [unpacked(notice.rows) for notice in sorted(notices, key=lambda one: -one.pk)]
    found = [rows[rows < view.arrays.size] for rows in found]
    found = [rows[np.argsort(-view.arrays.recency[rows])] for rows in found]
    rows = np.concatenate([np.empty(0, np.int64), *found])
    return rows[view.visible[rows]]


def count_unread(view: View, alert: Alert) -> int:
    unread = list(alert.notices.filter(unread=True))
    count = len(readable_rows(view, unread))
    if unread and not count:  # They have since gone, so the masthead must stop announcing them.
        mark_read(unread)
    return count


def mark_read(notices: list[Notice]) -> None:
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(unread=False)


def run() -> Round:
    done = Round()
    active = Alert.objects.filter(Q(user=None) | Q(user__is_active=True))
    with library_lock("alerts"):
        alerts = active.select_related("user").defer("seen").order_by("user", "pk")
        for user, theirs in groupby(alerts, lambda alert: alert.user):
            view = view_for(user or AnonymousUser())
            for alert in theirs:
                if alert.checked != _state(view):
                    with translation.override(alert.language):
                        done.matches += _check(view, alert)
        _send_emails(active, done)
    return done


def _send_emails(alerts: QuerySet[Alert], done: Round) -> None:
    due = alerts.filter(notices__to_email=True, notices__found__gt=timezone.now() - _TRIED_FOR)
    waiting = list(due.distinct().values_list("pk", flat=True))
    for place, pk in enumerate(waiting):
        try:
            done.emails += _email(pk)
        except (SMTPRecipientsRefused, SMTPDataError) as error:
            logger.error("The mail server refused the email for alert %d: %s", pk, error)
            done.unsent += 1
        except OSError as error:
            # Waiting for it once an alert would hold up the background jobs.
            logger.error("Alerts are waiting for the mail server: %s", error)
            done.unsent += len(waiting) - place
            return


def _state(view: View) -> str:
    """Changes with the library, and with what the viewer may read."""
    return digest_of(f"{view.snapshot.store.revision} {sorted(view.collections)}")


def _matches(view: View, context: Context) -> Rows:
    hits = view.match(context.tree)
    return hits.sample(hits.total)


def _check(view: View, alert: Alert) -> int:
    stored = Alert.objects.filter(pk=alert.pk)
    try:
        matches = _matches(view, context_of(alert))
    except Unavailable:
        raise
    except UserError as error:
        stored.update(checked=_state(view), fault=str(error))
        return 0
    with transaction.atomic():
        held = stored.select_for_update().values_list("seen", flat=True).first()
        if held is None:  # Its owner has just deleted it.
            return 0
        seen = unpacked(held)
        new = np.setdiff1d(matches, seen)
        stored.update(seen=packed(np.concatenate((seen, new))), checked=_state(view), fault="")
        if len(new):
            alert.notices.create(rows=packed(new), to_email=bool(_address(alert)))
    return len(new)


def _address(alert: Alert) -> str:
    return alert.user.email if alert.user and alert.by_email and mail.can_email() else ""


def _email(pk: int) -> bool:
    notices = list(Notice.objects.filter(alert=pk, to_email=True).select_related("alert__user"))
    if not notices:
        return False
    alert = notices[0].alert
    view = view_for(alert.user)
    rows, address = readable_rows(view, notices), _address(alert)
    if sending := bool(address and len(rows)):
        cards = [Card(view, row) for row in rows[:_LISTED_IN_AN_EMAIL].tolist()]
        values = {"alert": alert, "cards": cards, "total": len(rows), "sample": view.is_sample}
        with translation.override(alert.language):
            values |= {"title": title_of(view, alert), "more": len(rows) - len(cards)}
            mail.send(address, "keeping/alert_email.txt", **values)
    Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(to_email=False)
    return sending
