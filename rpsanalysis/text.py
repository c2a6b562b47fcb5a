"""How numbers, lists and users' own text appear in messages."""

from collections.abc import Iterable


def printable(text: str) -> str:
    """Spell out whatever a terminal would act on or a file could not store."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quote(text: str, most: int = 40) -> str:
    """Show a piece of a user's file: in quotes, printable and shortened."""
    text = printable(text.strip()[: most + 1].replace("\t", " "))
    return f'"{text[:most]}{"..." if len(text) > most else ""}"'


def counted(number: int, noun: str) -> str:
    """Write "1 round" or "2,500 rounds"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Write "A", "A and B" or "A, B and C"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def capitalized(text: str) -> str:
    """Start a sentence. `str.capitalize` would also lower the letters of "A Y"."""
    return text[:1].upper() + text[1:]
