"""Writing a board's rows as CSV that a spreadsheet opens safely, with users' text as text."""

import csv
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from io import StringIO
from typing import Any

from pydantic_core import to_jsonable_python

# How a formula begins: full-width signs count too, and spaces and quotes before them are dropped.
_FORMULA = r"""[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
_NUMBER_OR_DATE = r"[\d\s.,:/%()$€£e+-]*\d[\d\s.,:/%()$€£e+-]*"
# What else a date or a time may hold, as in `June 7`, `mar12`, `5 PM` or `2027-01-31T18:00Z`.
_WORD_OF_A_DATE = re.compile(
    r"(?<![a-z])(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|ember|ober)?|(?<=[\d ])(?:[ap]m?|t(?=\d)|z))(?![a-z])",
    re.IGNORECASE,
)
_NOT_PLAIN_TEXT = re.compile(rf"{_FORMULA}|(?:{_NUMBER_OR_DATE}|true|false)\Z", re.IGNORECASE)
# Where cells are not split at commas, our quotes protect nothing, and one of these begins a cell.
_FORMULA_IN_NEXT_CELL = re.compile(rf"[;\u061b|\t\r\n](?={_FORMULA})")
# A spreadsheet shows and saves these digit for digit.
_SHORT_INTEGER = re.compile(r"[1-9][0-9]{0,10}")


def header(fields: Iterable[str], with_external_ids: bool) -> bytes:
    """Return the first line, after the byte-order mark that makes Excel read names as UTF-8."""
    player = ["player_id", "player_name", "player_bot"]
    names = [name for field in fields for name in (player if field == "player" else [field])]
    if with_external_ids:
        names.append("player_external_id")
    return BOM_UTF8 + ",".join(names).encode() + b"\r\n"


def lines(rows: Iterable[Mapping[str, Any]], with_external_ids: bool) -> bytes:
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    for row in to_jsonable_python(rows):
        player = row["player"]
        cells = [
            row["rank"],
            player["id"],
            _as_text(player["name"] or ""),
            str(player["bot"]).lower(),
        ]
        cells += [value for name, value in row.items() if name not in ("rank", "player")]
        if with_external_ids:
            its_id = player["external_id"] or ""
            cells.append(its_id if _SHORT_INTEGER.fullmatch(its_id) else _as_text(its_id))
        writer.writerow(cells)
    return text.getvalue().encode()


def _as_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet would see a formula, a number or a date begin."""
    guarded = _FORMULA_IN_NEXT_CELL.sub(r"\g<0>'", text)
    is_date = _NOT_PLAIN_TEXT.match(_WORD_OF_A_DATE.sub("/", text))
    return f"'{guarded}" if is_date else guarded
