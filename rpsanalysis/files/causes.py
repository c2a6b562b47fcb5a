"""Say why a line or a file is refused."""

import re

from ..text import counted, listed, printable, quote

# One character between a round's letters: a space, a delimiter, a quote or an invisible mark.
GAP = "[\\s,;|\"'\u2018\u2019\u201c\u201d\u200b\ufeff]"
ROW_NUMBER = f"{GAP}*+(?:[0-9]++(?:\\.0++)?[.):]?{GAP}++)?"  # "7. ", "7.0," or nothing
UNSAVED = "\ufffc"  # Stands for a workbook's formula that has no saved value.
PICK_A_SHEET = "pick one with --sheet NAME, sheet=NAME in Python, or SHEET in a notebook"

_ROUND = f"[ABCabc]{GAP}*+[XYZxyz]"  # "A Y" or "ay"
_SWAPPED = f"[XYZxyz]{GAP}*+[ABCabc]"  # "Y A"
ROUND_IN_TEXT = re.compile(
    f"(?<!\\w)(?:[ABCabc]{GAP}++[XYZxyz]|[XYZxyz]{GAP}++[ABCabc])(?!\\w)"  # "see A Y here"
    f"|(?<=\\w)(?:[ABC]{GAP}++[XYZ](?!\\w)|[abc]{GAP}++[xyz]{GAP}*+$)"  # "My inputA Y"
)
# Faults in the guide's own cells, after any row number. None of these can be a heading.
_NEVER_A_HEADING = {
    # The bytes 1F 8B 08, read as UTF-8
    "^\x1f?\ufffd\x08": "this is a gzip archive; unpack it first",
    # "{\rtf1\ansi"
    r"^\{\\rtf": "this is rich text (RTF); save it as plain text",
    # "%PDF-1.7"
    "^%PDF-": "this is a PDF; save the guide as plain text",
    # The bytes D0 CF 11, read as UTF-8
    "^\ufffd\ufffd\x11": "this is an old Office file, such as .xls; save it as .xlsx or CSV",
    # A control character, such as a zero byte
    "[\x00-\x08\x0e-\x1a]": "binary data, not text in UTF-8 or in UTF-16 with a byte-order mark",
    # "=LEFT(A1, 1)" in a workbook that a script wrote
    UNSAVED: "a formula with no saved value; open the workbook in a spreadsheet and save it",
    # "#REF!", "#N/A" or "Err:502"
    r"#[A-Z/0]++[!?]|#N/A|Err:[0-9]": "the cell holds a spreadsheet's error",
    # "<!DOCTYPE html>" or "<pre>A Y"
    r"(?i)<!doctype|</?(?:html|pre|br|body|p|td|div)\b": "a web page (HTML); keep only the rounds",
    # "A Y B X" or "A YB X"
    f"^(?:{_ROUND}\\W*+){{2}}": "more than one round on the line",
}
_SOURCE_CODE = (
    r"""[=(\[{]\s*+[Rr@]?(?:["'`]|$)"""  # input = "A Y
    r"|\w\\n"  # A Y\nB X
    r"|\\$"  # A Y \
    r"""|^[\s"'`]*+[)\]}`]++;?\s*$"""  # ];
    r"|\w`;?\s*$"  # C Z`;
    r"""|["'`][)\]}]++;?\s*$"""  # C Z");
    r"|^\s*(?:export|const|let|var)\s"  # const input
)
_NOT_A_ROUND = {
    **_NEVER_A_HEADING,
    _SOURCE_CODE: "this looks like source code; keep only the rounds, one on each line",
    # "café" in Windows-1252
    "\ufffd": "not a round, and its bytes are not UTF-8; save the file as UTF-8",
    # "Total 13420" or "13420"
    f"(?i)^(?:total|sum|[0-9]++{GAP}*+$)": "not a round; if it is a total, delete the line",
    # "Y A"
    f"^{_SWAPPED}{GAP}*+$": "the letters are swapped on this line only",
    # "A Y" in one cell, where the other rounds have two
    f"^{_ROUND}{GAP}*+$": "a round that is not written in the same way as the others",
    # "A Y (lucky)"
    f"^{_ROUND}": "text follows the two letters; delete it, or give it a column of its own",
    # "Round: A Y"
    ROUND_IN_TEXT.pattern: "a round at the end of other text; give it a cell or line of its own",
    # "A"
    f"^[ABCXYZabcxyz]{GAP}*+$": "one letter where two are needed",
}
# A first line that may be a damaged round. "By Sam" and "A year of games" are titles.
_MAYBE_DAMAGED = re.compile(
    r"[ABC]\W*+[XYZ]"  # "A-Y" or "A Ynote"
    r"|(?!By \w\w)[ABCabc]\W*+[XYZxyz](?![^\W\d_])"  # "a-y"
    f"|(?=.{{0,4}}[ABCXYZabcxyz])(?:\\S{GAP}*+){{1,3}}$"  # "Y" or "AAY"
    "|[A-Z]{2}$"  # "DW"
    f"|[^\\W\\d]{GAP}++\\w(?!\\w)"  # "D W"
    f"|\\w++{GAP}++[XYZxyz]{GAP}*+$"  # "Rock Y"
    "|[ABCabc][,;|\t]"  # "A,Paper"
)
_SHORT_WORD = re.compile(f"[a-z]{{2,3}}{GAP}*+")  # "raw"
_TALLY_ROW = re.compile(f"{ROW_NUMBER}[ABCabc](?:{GAP}++[0-9.]++)++{GAP}*+$")  # "A,162,168,145"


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
        advice = "pass pandas.read_csv(path, index_col=0) to summarize"
        return Refusal(
            f"looks like a tally, not a list of rounds; delete any totals, then {advice}"
        )
    for number, line in lines.items():
        if cause := not_a_heading(line, line):
            return Refusal(cause, number, sheet)
    return Refusal(f'no rounds such as "A Y"; it starts {quote(lines[min(lines)], 80)}')


def counts(columns: list[int], reason: str) -> str:
    """The cause for a table of counts, which may be in these columns."""
    return (
        f"looks like a table of counts in {numbered('column', columns)}, as {reason}; "
        "delete that column and, if it was counts, repeat each line that many times"
    )


def numbered(noun: str, numbers: list[int]) -> str:
    """Write "line 7" or "lines 7 and 9". Past the first ten, they are only counted."""
    shown = [str(number) for number in numbers[:10]]
    shown += [f"{len(numbers) - 10:,} more"] if len(numbers) > 10 else []
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(shown)}"


def blank_row_notes(number: int) -> list[str]:
    """The note on a table's blank rows, if it has any."""
    return [f"Skipped {counted(number, 'blank row')}."] if number else []


def heading_note(line: int, text: str) -> str:
    """The note on a heading."""
    return f"Skipped the heading on line {line}: {quote(text.replace(UNSAVED, '=...'))}."
