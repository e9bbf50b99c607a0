class UserError(Exception):
    """A refusal whose message names the cause and is fit to show to whoever asked."""
