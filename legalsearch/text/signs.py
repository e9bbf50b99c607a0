"""The folded words that stand before a provision's number."""

SECTION_SIGNS = frozenset({"§", "sec", "secs", "section", "sections"})
ARTICLE_SIGNS = frozenset({"art", "arts", "article", "articles", "artigo", "artigos"})
NUMBER_SIGNS = frozenset({"no", "nos", "n", "ns"})

# With a space wherever a period may stand.
CODES = ("u s c a", "u s c s", "u s c", "c f r", "i r c", "u c c", "u s s g")
SHORT_CODE_NAMES = tuple(code.replace(" ", "") for code in CODES)
CODE_NAMES = frozenset([*SHORT_CODE_NAMES, "code", "stat", "stats", "ann", "laws"])
