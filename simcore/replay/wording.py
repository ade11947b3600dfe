"""Small pieces of English, for summaries."""

from collections.abc import Iterable


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{amount(number)} {noun if amount(number) == '1' else plural or noun + 's'}"


def amount(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 10 else f"{round(number, 1) + 0:g}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def listed(parts: Iterable[str]) -> str:
    """Empty ones are left out."""
    *others, last = [part for part in parts if part] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def sentences(*parts: str) -> str:
    """Each gets its full stop, and empty ones are left out. Names keep their letter case."""
    return " ".join(f"{part}." for part in parts if part)


def opening(words: str) -> str:
    return words[:1].upper() + words[1:]


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours:,} h {minutes} min"
    return f"{minutes} min {rest} s" if minutes else f"{amount(seconds)} s"
