"""Class sets as PDFs."""

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # in points; the first is the default
MAX_TITLE = 80
