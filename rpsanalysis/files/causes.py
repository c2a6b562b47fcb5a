"""Say why a line or a file is refused."""

import re

from ..text import counted, printable, quote

GAP = "[\\s,;|\"'\u2018\u2019\u201c\u201d\u200b\ufeff]"
ROW_NUMBER = f"{GAP}*+(?:[0-9]++(?:\\.0++)?[.):]?{GAP}++)?"
UNSAVED = "\ufffc"  # Stands for a workbook's formula that has no saved value.
PICK_A_SHEET = "pick one with --sheet NAME, sheet=NAME in Python, or SHEET in a notebook"

_ROUND, _SWAPPED = f"[ABCabc]{GAP}*+[XYZxyz]", f"[XYZxyz]{GAP}*+[ABCabc]"
ROUND_IN_TEXT = re.compile(
    f"(?<!\\w)(?:[ABCabc]{GAP}++[XYZxyz]|[XYZxyz]{GAP}++[ABCabc])(?!\\w)"
    f"|(?<=\\w)(?:[ABC]{GAP}++[XYZ](?!\\w)|[abc]{GAP}++[xyz]{GAP}*+$)"  # Glued to a word.
)
# Faults in the guide's own cells, after any row number. None of these can be a heading.
_NEVER_A_HEADING = {
    "^\x1f?\ufffd\x08": "this is a gzip archive; unpack it first",
    r"^\{\\rtf": "this is rich text (RTF); save it as plain text",
    "^%PDF-": "this is a PDF; save the guide as plain text",
    "^\ufffd\ufffd\x11": "this is an old Office file, such as .xls; save it as .xlsx or CSV",
    "[\x00-\x08\x0e-\x1a]": "binary data, not text in UTF-8 or in UTF-16 with a byte-order mark",
    UNSAVED: "a formula with no saved value; open the workbook in a spreadsheet and save it",
    r"#[A-Z/0]++[!?]|#N/A|Err:[0-9]": "the cell holds a spreadsheet's error",
    r"(?i)<!doctype|</?(?:html|pre|br|body|p|td|div)\b": "a web page (HTML); keep only the rounds",
    f"^(?:{_ROUND}\\W*+){{2}}": "more than one round on the line",
}
_SOURCE_CODE = (
    r"""[=(\[{]\s*+[Rr@]?(?:["'`]|$)|\w\\n|\\$|^[\s"'`]*+[)\]}`]++;?\s*$|\w`;?\s*$"""
    r"""|["'`][)\]}]++;?\s*$|^\s*(?:export|const|let|var)\s"""
)
_NOT_A_ROUND = {
    **_NEVER_A_HEADING,
    _SOURCE_CODE: "this looks like source code; keep only the rounds, one on each line",
    "\ufffd": "not a round, and its bytes are not UTF-8; save the file as UTF-8",
    f"(?i)^(?:total|sum|[0-9]++{GAP}*+$)": "not a round; if it is a total, delete the line",
    f"^{_SWAPPED}{GAP}*+$": "the letters are swapped on this line only",
    f"^{_ROUND}{GAP}*+$": "a round that is not written in the same way as the others",
    f"^{_ROUND}": "text follows the two letters; delete it, or give it a column of its own",
    ROUND_IN_TEXT.pattern: "a round at the end of other text; give it a cell or line of its own",
    f"^[ABCXYZabcxyz]{GAP}*+$": "one letter where two are needed",
}
# "By Sam" and "A year of games" are titles, and these are not: "A-Y", "A Ynote", "Rock Y", "a,b".
_MAYBE_DAMAGED = re.compile(
    r"[ABC]\W*+[XYZ]|(?!By \w\w)[ABCabc]\W*+[XYZxyz](?![^\W\d_])"
    f"|(?=.{{0,4}}[ABCXYZabcxyz])(?:\\S{GAP}*+){{1,3}}$|[A-Z]{{2}}$"
    f"|[^\\W\\d]{GAP}++\\w(?!\\w)|\\w++{GAP}++[XYZxyz]{GAP}*+$|[ABCabc][,;|\t]"
)
_SHORT_WORD = re.compile(f"[a-z]{{2,3}}{GAP}*+")  # raw
_TALLY_ROW = re.compile(f"{ROW_NUMBER}[ABCabc](?:{GAP}++[0-9.]++)++{GAP}*+$")


class Refusal(Exception):
    """Why a file does not read, with the line and the sheet where there are any."""

    def __init__(self, cause: str, line: int | None = None, sheet: str | None = None) -> None:
        super().__init__(cause, line, sheet)
        self.cause, self.line, self.sheet = cause, line, sheet

    def about(self, name: str) -> str:
        """The whole message, for the file with this name."""
        line = f", line {self.line}" if self.line else ""
        sheet = f" (sheet {quote(self.sheet)})" if self.sheet else ""
        return f"{name}{line}: {self.cause.replace(UNSAVED, '=...')}{sheet}"


def not_a_round(own: str, line: str) -> str:
    """What is wrong with a line, given its text in the guide's own columns."""
    body, shown = re.sub(f"^{ROW_NUMBER}", "", own), quote(line)
    for pattern, cause in _NOT_A_ROUND.items():
        if re.search(pattern, body):
            return f"{cause}: {shown}"
    if len(letters := re.sub(GAP, "", body)) != 2:
        return f'not a round such as "A Y": {shown}'
    if letters.isalpha() and not letters.isascii():
        return f"letters of another alphabet in {shown}; type A, B, C and X, Y, Z afresh"
    if letters[0] not in "ABCabc":
        return f"{printable(letters[0])} is not A, B or C in {shown}"
    return f"{printable(letters[1])} is not X, Y or Z in {shown}"


def not_a_heading(own: str, line: str, in_capitals: bool = False) -> str | None:
    """The cause, unless this line above the first round is safe to skip."""
    body = re.sub(f"^{ROW_NUMBER}", "", own)
    if ROUND_IN_TEXT.search(body) or any(re.search(pattern, body) for pattern in _NEVER_A_HEADING):
        return not_a_round(own, line)
    if _MAYBE_DAMAGED.match(body) and not (in_capitals and _SHORT_WORD.fullmatch(body)):
        return f"a header or a damaged round, so delete it or mend it: {not_a_round(own, line)}"
    return None


def no_rounds(lines: dict[int, str], sheet: str | None) -> Refusal:
    """Why a table with no round at all is refused, given its first lines by number."""
    if not lines:
        return Refusal('no rounds such as "A Y"; it is empty')
    if sum(bool(_TALLY_ROW.match(line)) for line in lines.values()) >= len(lines) / 3:
        advice = "load it with pandas.read_csv(path, index_col=0) and pass that to summarize"
        return Refusal(f"looks like a tally, not a list of rounds; in Python, {advice}")
    for number, line in lines.items():
        if cause := not_a_heading(line, line):
            return Refusal(cause, number, sheet)
    return Refusal(f'no rounds such as "A Y"; it starts {quote(lines[min(lines)], 80)}')


def counts(line: str, reason: str) -> str:
    """The cause for a table of counts, of which this is the first line."""
    return (
        f"looks like a table of counts, as lines such as {quote(line)} carry numbers and {reason}; "
        "give a line for every round, without those numbers"
    )


def blank_row_notes(number: int) -> list[str]:
    """The note on a table's blank rows, if it has any."""
    return [f"Skipped {counted(number, 'blank row')}."] if number else []


def heading_note(line: int, text: str) -> str:
    """The note on a heading."""
    return f"Skipped the heading on line {line}: {quote(text.replace(UNSAVED, '=...'))}."
