"""Tells a source's format from its content, and reads it as batches of records."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import pyarrow as pa

from agent_warehouse.errors import UserError
from agent_warehouse.formats.lenient_json import BadJsonError, parse
from agent_warehouse.landing.arrow_rows import read_parquet
from agent_warehouse.landing.content import GZIP_START, Opener
from agent_warehouse.landing.json_documents import read_json_documents
from agent_warehouse.landing.json_lines import read_json_lines
from agent_warehouse.landing.open_rows import OpenRows
from agent_warehouse.landing.rows import record_batches
from agent_warehouse.landing.sources import Source
from agent_warehouse.landing.table_rows import read_csv

_JSON_NAME = re.compile(r"\.(nd)?jsonl?(\.gz)?$", re.IGNORECASE)
_CSV_NAME = re.compile(r"\.[ct]sv(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(rb"\s*(\{|\[\s*[{\]])")
_OBJECT_LINE = re.compile(rb'^\{\s*".*\}\s*$', re.MULTILINE)
_LONE_BRACKET = re.compile(rb"^[\[{]\s*$", re.MULTILINE)
_SNIFF_BYTES = 2**16
_SNIFF_LINES = 20


def read_source(source: Source, opener: Opener, open_rows: OpenRows) -> Iterator[pa.RecordBatch]:
    """Raises UserError, after whatever could be read, with words that follow the file's name."""
    try:
        yield from filter(len, _batches(source, opener, open_rows))
    except UnicodeError:
        raise UserError("is truncated or damaged: its text cannot be decoded.") from None
    except (UserError, MemoryError):
        raise
    except Exception as error:
        # Each library has its own errors for a damaged file, and no file may stop the others.
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise UserError(f"cannot be read: {cause.rstrip('.')}.") from None


def _batches(source: Source, opener: Opener, open_rows: OpenRows) -> Iterator[pa.RecordBatch]:
    head, content = _text(opener.blocks(source))
    if head.startswith(b"PAR1"):
        with opener.open(source) as stored:
            is_bare = source.member is None and stored.read(4) == b"PAR1"
            file = stored if is_bare else io.BytesIO(b"".join(content))
            yield from record_batches(read_parquet(file, source))
    elif head.startswith(GZIP_START):
        raise UserError("is gzipped twice. Unpack it once.")
    elif head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        raise UserError(
            "is a truncated zip, an empty one, one inside another archive, or a workbook. "
            "Fetch it again, unpack it, or save it as CSV."
        )
    elif _is_json(source.name, head):
        if _is_json_lines(head):
            yield from read_json_lines(content)
        else:
            yield from record_batches(read_json_documents(content))
    elif b"\0" in head[:_SNIFF_BYTES] and not _CSV_NAME.search(source.name):
        raise UserError("is not JSON, CSV or Parquet, plain or in gzip or zip.")
    else:
        yield from record_batches(read_csv(lambda: _text(opener.blocks(source))[1], open_rows))


def _text(blocks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """The first block and all of them: UTF-8 with no byte-order mark, lines ending in LF."""
    head = next(blocks, b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        blocks = map(str.encode, codecs.iterdecode(chain([head], blocks), "utf-16", "replace"))
        head = next(blocks, b"")
    head = head.removeprefix(codecs.BOM_UTF8)
    if b"\n" not in head and b"\r" in head and not head.startswith(b"PAR1"):
        head, blocks = head.replace(b"\r", b"\n"), (part.replace(b"\r", b"\n") for part in blocks)
    return head, chain([head], blocks)


def _is_json(name: str, head: bytes) -> bool:
    start = head[:_SNIFF_BYTES]
    if _JSON_START.match(start) or _JSON_NAME.search(name) or not start.strip():
        return True
    return not _CSV_NAME.search(name) and b"\0" not in start and bool(_OBJECT_LINE.search(start))


def _is_json_lines(head: bytes) -> bool:
    """Either reader copes with most of the other's files, but only this one is fast."""
    start = head[:_SNIFF_BYTES]
    if not (opening := _JSON_START.match(start)):
        return bool(_OBJECT_LINE.search(start)) or not _LONE_BRACKET.search(start)
    lines = filter(bytes.strip, io.BytesIO(head))
    first = next(lines)
    if not first.endswith(b"\n"):
        return opening[1] == b"{" and b'"events"' not in start and b"}{" not in head
    if _is_object(first.lstrip()):
        return True
    # The first line is broken, or opens a document. Inside one, few lines are an object alone.
    are_objects = [_is_object(line) for line in islice(lines, _SNIFF_LINES)]
    return 2 * sum(are_objects) > len(are_objects)


def _is_object(line: bytes) -> bool:
    try:
        return line.startswith(b"{") and bool(parse(line.decode(errors="replace")))
    except BadJsonError:
        return False
