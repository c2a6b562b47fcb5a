"""Say why a line or a file is refused."""

import re

from ..text import printable, quote
from . import grammar
from .grammar import GAP, HINT, LETTER, MAX_LINE, OPPONENT, UNSAVED, Columns

_OTHER_FORMATS = {
    "\x1f\ufffd": "a gzip archive; unpack it first",
    "{\\rtf": "rich text (RTF); save it as plain text",
    "<!doctype html": "a web page (HTML); save the guide itself as plain text",
    "<html": "a web page (HTML); save the guide itself as plain text",
    "%pdf-": "a PDF; save the guide as plain text",
    "\ufffd\ufffd\x11": "an old Office file, such as .xls; save it as .xlsx or CSV",
}
_SOURCE_CODE = re.compile(
    r"""[=(\[{]\s*[Rr@]?(?:["'`]|$)|\w\\n|\\$|^[\s"'`]*[)\]}]+;?\s*$|^[\s"']*`;?\s*$|\w`;?\s*$"""
    r"""|["'`][)\]}]+;?\s*$|^\s*(?:export|const|let|var)\s"""
)
_TOTAL = re.compile(f"{GAP}*+(?:total|sum|[0-9]++{GAP}*+$)", re.IGNORECASE)
_TAG = re.compile(r"</?(?:pre|br|body|p|td|div)\b", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")
_ROUND = f"{OPPONENT}{GAP}*+{HINT}"
_TWO_ROUNDS = re.compile(f"(?:{_ROUND}\\W*+){{2}}")
_GLUED = re.compile(f"(?<=\\w)(?:[ABC]{GAP}++[XYZ](?!\\w)|[abc]{GAP}++[xyz]{GAP}*+$)")
# "By Sam" and "A year of games" are titles, and "A-Y" and "A Ynote" are not.
_STARTS_AS_ROUND = re.compile(f"[ABC]\\W*+[XYZ]|(?!By \\w\\w){OPPONENT}\\W*+{HINT}(?![^\\W\\d_])")


class Refusal(Exception):
    """Why a file does not read, and on which line if there is one."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause, self.line = cause, line

    def about(self, name: str) -> str:
        """The whole message, for the file or sheet with this name."""
        cause = self.cause.replace(UNSAVED, "=...")
        return f"{name}{f', line {self.line}' if self.line else ''}: {cause}"


class NoGuide(Refusal):
    """The file is something other than a guide, as opposed to a guide with a fault."""


def other_format(first_line: str) -> str | None:
    """The cause, if a file that starts like this is no plain text."""
    start = first_line.lstrip(" \t").lower()
    kinds = (kind for signature, kind in _OTHER_FORMATS.items() if start.startswith(signature))
    return next((f"this is {kind}" for kind in kinds), None)


def not_a_heading(line: str, columns: Columns) -> str | None:
    """The cause, unless this line above the first round is safe to skip."""
    cells = grammar.split_cells(line)
    front = "\t".join(cells[: max(columns.place) + 1]) if columns.place else line
    body = _body(front)
    if (
        len(line) > MAX_LINE
        or _CONTROL.search(line)
        or UNSAVED in front
        or grammar.SEPARATED.search(front)
        or _GLUED.search(front)
        or _TWO_ROUNDS.match(body)
    ):
        return not_a_round(line, columns)
    if _could_be_damaged(body):
        return f"a header or a damaged round, so delete it or mend it: {not_a_round(line, columns)}"
    return None


def _could_be_damaged(body: str) -> bool:
    first_two = grammar.words(body)[:2]
    start = "".join(first_two)
    return bool(
        _STARTS_AS_ROUND.match(body)
        or (len(start) <= 3 and re.search(LETTER, start))
        or (len(start) == 2 and not start.isdigit() and (len(first_two) == 2 or start.isupper()))
        or (len(grammar.words(body)) == 2 and re.fullmatch(HINT, first_two[1]))
        or any(re.fullmatch(LETTER, grammar.trimmed(cell)) for cell in grammar.split_cells(body))
    )


def not_a_round(line: str, columns: Columns) -> str:
    """Say what is wrong with a line that the grammar does not accept."""
    shown = quote(line)
    if _CONTROL.search(line):
        return f"binary data, not text in UTF-8 or in UTF-16 with a byte-order mark: {shown}"
    if _SOURCE_CODE.search(line[:MAX_LINE]):
        return f"this looks like source code; keep only the rounds, one on each line: {shown}"
    if _TAG.search(line):
        return f"this looks like a web page (HTML); keep only the rounds: {shown}"
    if len(line) > MAX_LINE:
        return f"longer than {MAX_LINE:,} characters, and a guide has one round a line: {shown}"
    if line.count('"') % 2 and grammar.OPEN_QUOTE.search(line):
        return f"a quoted cell runs on to the next line; keep it on one: {shown}"
    own = " ".join(grammar.own_cells(grammar.split_cells(line, columns.delimiter), columns))
    if UNSAVED in (own or line):
        return "a formula with no saved value; open the workbook in a spreadsheet and save it"
    if "\ufffd" in line:
        return f"not a round: {shown} holds bytes that are not UTF-8; save the file as UTF-8"
    if _TOTAL.match(line):
        return f"not a round: {shown}; if it is a total, delete the line"
    if columns.delimiter:
        return _wrong_letters(own, shown, swapped=False)
    return _wrong_shape(line, shown, columns) or _wrong_letters(
        own.strip() or _body(line), shown, columns.swapped
    )


def _wrong_shape(line: str, shown: str, columns: Columns) -> str | None:
    """The cause, for a line that holds a round in the wrong company."""
    body = _body(line)
    if _TWO_ROUNDS.match(body):
        return f"more than one round on the line: {shown}"
    if grammar.read_line(line, columns._replace(swapped=not columns.swapped)):
        return f"the letters are swapped on this line only: {shown}"
    if grammar.read_line(line, Columns(columns.swapped)):
        return f"not a round in the guide's columns: {shown}"
    if re.match(_ROUND, body) and not columns.swapped:
        return f"text follows the two letters with no comma or tab before it: {shown}"
    if grammar.SEPARATED.search(body):
        return (
            "only a row number may come before the two letters, unless a header names the "
            f"columns opponent and hint: {shown}"
        )
    if _GLUED.search(body):
        return f"a round at the end of other text; give it a line of its own: {shown}"
    return None


def _wrong_letters(text: str, shown: str, swapped: bool) -> str:
    found = grammar.words(text)
    if len(found) == 1 and re.fullmatch(LETTER, found[0]):
        return f"one letter where two are needed: {shown}"
    letters = found[0] if found and len(found[0]) == 2 else "".join(found[:2])
    if len(letters) != 2:
        return f'not a round such as "A Y": {shown}'
    if letters.isalpha() and not letters.isascii():
        return f"letters of another alphabet in {shown}; type A, B, C and X, Y, Z afresh"
    opponent, hint = list(letters[::-1] if swapped else letters)
    if not re.match(OPPONENT, opponent):
        return f"{printable(opponent)} is not A, B or C in {shown}"
    if not re.match(HINT, hint):
        return f"{printable(hint)} is not X, Y or Z in {shown}"
    return f"not a round in the guide's columns: {shown}"


def _body(line: str) -> str:
    """The line without its indent and row number."""
    return re.sub(f"^{grammar.ROW_NUMBER}", "", line)
