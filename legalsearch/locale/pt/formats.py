"""Where Portuguese usage differs from Django's formats."""

THOUSAND_SEPARATOR = "\N{NO-BREAK SPACE}"
