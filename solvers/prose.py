"""Small pieces of English that many sentences share."""

from collections.abc import Iterable


def listed(items: Iterable[object], joiner: str = "and", most: int | None = None) -> str:
    """Such as "a, b and c", or "a, b and 3 more" when there are more than `most`."""
    words = [str(item) for item in items]
    if most is not None and len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str) -> str:
    """Someone's own text, made short and printable enough for a one-line error."""
    return "“" + "".join(c if c.isprintable() else " " for c in shortened(text, 30)) + "”"
