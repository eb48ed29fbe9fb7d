"""Opens a zip, a workbook or delimited text as sheets of cells, in memory. Nothing is unpacked to disk.

The message of each SourceError continues a sentence that starts with the file's path.
"""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import NamedTuple

from sitemap_ingest.errors import SourceError
from sitemap_ingest.parse.decoding import open_document
from sitemap_ingest.parse.exports.cells import Cell, is_number, is_url, tidy
from sitemap_ingest.parse.exports.dates import is_date
from sitemap_ingest.parse.exports.words import role_of
from sitemap_ingest.settings.limits import Limits

OLD_WORKBOOK_MAGIC = b"\xd0\xcf\x11\xe0"
# An export has about 20,000.
MAX_CELLS = 2_000_000

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 16 * 1024
_SAMPLE_ROWS = 30
# What Excel saves in, where it does not save in UTF-8.
_CODE_PAGES = ("cp1250", "cp1251", "cp1254", "cp932", "gb18030", "cp950", "cp949")
_SWALLOWED_ROW = re.compile(r"[,;\t|][^\n]{0,40}[\d%]\s*\n\"?https?://")
_AGAIN = "Download the export again."


class Row(NamedTuple):
    """A row that is not empty, and the line where it starts."""

    line: int
    cells: Sequence[Cell]

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """One table. A file that is only this table gives it no name."""

    name: str
    rows: list[Row]
    code_page: str | None = None  # set if the text was not Unicode, so that its encoding is an inference

    def place(self, row: Row) -> str:
        return f"line {row.line} of {self.name[:80]!r}" if self.name else f"line {row.line}"


def read_sheets(data: bytes, limits: Limits) -> tuple[str, list[Sheet]]:
    """Return the file's format (`csv`, `zip` or `xlsx`) and its sheets."""
    if len(data) > limits.max_archive_bytes:
        raise _too_large(f"is larger than {limits.max_archive_bytes:,} bytes", "max_archive_bytes")
    if data.startswith(OLD_WORKBOOK_MAGIC):
        raise SourceError("is an old or encrypted workbook. Save it as xlsx or CSV, without a password.")
    cells = _CellBudget()
    if not is_zip(data):
        return "csv", [_text_sheet("", data, cells)]
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _checked_members(archive, limits)
            if "xl/workbook.xml" in archive.namelist():
                return "xlsx", _workbook_sheets(data, cells)
            tables = [each for each in members if re.search(r"(?i)(?:^|/)[^./][^/]*\.[ct]sv$", each.filename)]
            sheets = [_text_sheet(each.filename, archive.read(each), cells) for each in tables]
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError) as error:
        raise SourceError(f"is a damaged or incomplete zip. {_AGAIN}") from error
    if not sheets:
        raise SourceError("is a zip without CSV files. Unpack a log or a workbook, and save other sheets as xlsx.")
    return "zip", sheets


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def first_rows(data: bytes) -> list[Row]:
    """Return the first rows of delimited text, of which `data` may be only the start."""
    sample = open_document(data, None).head(_SAMPLE_CHARACTERS)
    return _split_again(_sample_rows(sample, _delimiter(sample)))


class _CellBudget:
    """Ends the reading of a file as soon as it has too many cells."""

    def __init__(self) -> None:
        self._left = MAX_CELLS

    def take(self, rows: Iterable[Row]) -> Iterator[Row]:
        """Yield the rows that are not empty."""
        for row in rows:
            self._left -= len(row.cells) + 1
            if self._left < 0:
                raise SourceError(f"has more than {MAX_CELLS:,} cells, which no export has. Split it.")
            if any(cell != "" for cell in row.cells):
                yield row


def _checked_members(archive: zipfile.ZipFile, limits: Limits) -> list[zipfile.ZipInfo]:
    """zipfile reads no more of a member than its declared size, so the sizes can be believed."""
    members = [each for each in archive.infolist() if not each.filename.endswith("/")]
    if len(members) > limits.max_archive_files:
        raise _too_large(f"holds more than {limits.max_archive_files:,} files", "max_archive_files")
    if sum(each.file_size for each in members) > (most := limits.max_archive_unpacked_bytes):
        raise _too_large(f"unpacks to more than {most:,} bytes", "max_archive_unpacked_bytes")
    if any(
        each.flag_bits & 1 or each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise SourceError(f"is encrypted, or packed in an unusual way. {_AGAIN}")
    for member in members:
        # A whole member that is asked for at once is inflated before its size is checked.
        with archive.open(member) as content:
            while content.read(io.DEFAULT_BUFFER_SIZE):
                pass
    return members


def _too_large(what: str, limit: str) -> SourceError:
    return SourceError(f"{what}. Split it, or raise limits.{limit}.")


def _workbook_sheets(data: bytes, cells: _CellBudget) -> list[Sheet]:
    import openpyxl

    sheets = []
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook,
        ):
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()
                values = enumerate(sheet.iter_rows(values_only=True), 1)
                rows = cells.take(Row(line, [_cell(value) for value in row]) for line, row in values)
                sheets.append(Sheet(sheet.title, _split_again(list(rows))))
    except SourceError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part causes.
        raise SourceError(f"is a damaged workbook. {_AGAIN}") from error
    return sheets


def _cell(value: object) -> Cell:
    if isinstance(value, int | float):
        return float(value)
    return value.isoformat() if isinstance(value, date) else tidy(str(value or ""))


def _text_sheet(name: str, data: bytes, cells: _CellBudget) -> Sheet:
    document = open_document(data, None)
    text, code_page = "".join(document.chunks()), None
    if document.refuted_encoding or (document.encoding == "utf-8" and "\ufffd" in text):
        code_page = _code_page(data, document.encoding)
        text = data.decode(code_page, "replace")
    sheet = Sheet(name, [])
    for row in cells.take(_split(text, _delimiter(text), sheet)):
        last = str(row.cells[-1])
        if (is_url(last) and "\n" in last and len(row.cells) == 1) or _SWALLOWED_ROW.search(
            "".join(map(str, row.cells))
        ):
            raise SourceError(f"has a quotation mark in {sheet.place(row)} that is not closed. Close it.")
        sheet.rows.append(row)
    return Sheet(name, _split_again(sheet.rows), None if code_page == "utf-8" else code_page)


def _code_page(data: bytes, usual: str) -> str:
    """Return the code page in which most headings are words that we know."""

    def known_headings(code_page: str) -> int:
        headings = re.split(f"[{_DELIMITERS}\r\n]", data[:1024].decode(code_page, "replace"))
        return sum(bool(role_of(heading)) for heading in headings)

    return max((usual, *_CODE_PAGES), key=known_headings)


def _split(text: str, delimiter: str, sheet: Sheet) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, [tidy(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        place = sheet.place(Row(line, ()))
        raise SourceError(f"has an endless cell in {place}. Close its quotation mark.") from error


def _split_again(rows: list[Row]) -> list[Row]:
    """A spreadsheet that expects another delimiter puts each whole line into one cell."""
    if any(cell != "" for row in rows for cell in row.cells[1:]):
        return rows
    lines = [str(row.cells[0]) for row in rows]
    delimiter = _delimiter("\n".join(lines[:_SAMPLE_ROWS]))
    return [
        Row(row.line, part.cells)
        for row, line in zip(rows, lines, strict=True)
        for part in _sample_rows(line, delimiter)[:1] or [row]
    ]


def _delimiter(text: str) -> str:
    sample = text[:_SAMPLE_CHARACTERS]
    return max(_DELIMITERS, key=lambda delimiter: _tabularity(_sample_rows(sample, delimiter)))


def _sample_rows(text: str, delimiter: str) -> list[Row]:
    with suppress(SourceError):
        return list(islice((row for row in _split(text, delimiter, Sheet("", [])) if any(row.cells)), _SAMPLE_ROWS))
    return []


def _tabularity(rows: Sequence[Row]) -> tuple[int, int]:
    """The right delimiter lays bare the most numbers and dates, and makes the most rows equally wide."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    values = sum(is_number(cell) or is_date(cell) for row in rows for cell in row.cells[:_SAMPLE_ROWS])
    return values, max(widths.values(), default=0)
