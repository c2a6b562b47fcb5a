"""The errors that users meet, and how users' own text appears in messages."""


class GuideError(ValueError):
    """A guide cannot be read or scored. For a file, the message is "FILE, line N: cause"."""


class OutputError(Exception):
    """A report or a table of rounds was not written. The message says why."""


def printable(text: str) -> str:
    """Spell out whatever a terminal would act on or a file could not store."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def quote(text: str, most: int = 40) -> str:
    """Show a piece of a user's file: in quotes, printable and shortened."""
    text = printable(text.strip()[: most + 1])
    return f'"{text[:most]}{"..." if len(text) > most else ""}"'


def counted(number: int, noun: str) -> str:
    """Write "1 round" or "2,500 rounds"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
