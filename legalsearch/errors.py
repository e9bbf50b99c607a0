class UserError(Exception):
    """A refusal whose message names the cause and is fit to show to whoever asked."""


class Unavailable(UserError):
    """The question is fine, but cannot be answered truthfully just now."""
