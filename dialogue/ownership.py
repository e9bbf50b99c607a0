"""Whose research is whose."""

import secrets
from dataclasses import dataclass
from typing import Any, Self

from django.db.models import Q
from django.http import HttpRequest

SESSION_KEY = "owner"


@dataclass(frozen=True)
class Owner:
    """A signed-in user, else a visitor's browser. With neither, it owns nothing."""

    user: Any = None
    token: str = ""

    @classmethod
    def of(cls, request: HttpRequest, to_keep: bool = False) -> Self:
        """`to_keep` gives a new visitor a token, so that only those who store something get one."""
        if request.user.is_authenticated:
            return cls(user=request.user)
        if to_keep:
            # Assigning also renews the session, which thus lasts from the latest research.
            token = request.session.get(SESSION_KEY) or secrets.token_urlsafe(32)
            request.session[SESSION_KEY] = token
        return cls(token=request.session.get(SESSION_KEY, ""))

    def owns(self, path: str = "") -> Q:
        """A filter on anything with `user` and `owner_token`, reached through `path`."""
        if self.user:
            return Q(**{f"{path}user": self.user})
        if self.token:
            return Q(**{f"{path}user": None, f"{path}owner_token": self.token})
        return Q(pk__in=[])

    def fields(self) -> dict[str, Any]:
        return {"user": self.user, "owner_token": self.token}
