"""Gives a source's bytes, unpacked, a block at a time."""

import gzip
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import IO

from isal import igzip

from agent_warehouse.errors import UserError
from agent_warehouse.landing.limits import EXPANSION_ALLOWANCE_BYTES, MAX_EXPANSION
from agent_warehouse.landing.sources import Source

# Small enough to stay in the processor's cache while it is searched several times.
BLOCK_BYTES = 2**20
_HELD_BYTES = 32 * 2**20
GZIP_START = b"\x1f\x8b"


class Opener(ExitStack):
    """Opens sources, and each zip only once: its directory can list thousands of members."""

    def __init__(self) -> None:
        super().__init__()
        self._zips: dict[str, zipfile.ZipFile] = {}

    def open(self, source: Source) -> IO[bytes]:
        if source.entry is None:
            return Path(source.path).open("rb")
        if source.path not in self._zips:
            self._zips[source.path] = self.enter_context(zipfile.ZipFile(source.path))
        try:
            return self._zips[source.path].open(source.entry)
        except RuntimeError as error:
            raise UserError(f"cannot be unzipped: {error}") from None

    def blocks(self, source: Source) -> Iterator[bytes]:
        with self.open(source) as stream:
            is_gzip = stream.read(2) == GZIP_START
            stream.seek(0)
            if is_gzip or source.member is not None:
                yield from _checked(stream, is_gzip, source)
            else:
                yield from _read(stream, is_gzip=False)


def check_expansion(source: Source, unpacked_bytes: int) -> None:
    allowance = EXPANSION_ALLOWANCE_BYTES * source.share_of_file
    if unpacked_bytes > MAX_EXPANSION * source.size + allowance:
        raise UserError(
            f"expands to more than {MAX_EXPANSION} times its size. "
            "If it really holds events, unpack it first."
        )


def _checked(stream: IO[bytes], is_gzip: bool, source: Source) -> Iterator[bytes]:
    """Damage shows only in the checksum at the end, so nothing is given out before that."""
    held: list[bytes] = []
    size = 0
    try:
        for block in _read(stream, is_gzip):
            size += len(block)
            check_expansion(source, size)
            if size <= _HELD_BYTES:
                held.append(block)
    except EOFError:
        if is_gzip:
            stream.seek(0)
            yield from _before_the_cut(stream)
        raise UserError("is truncated.") from None
    if size <= _HELD_BYTES:
        yield from held
    else:
        held.clear()
        stream.seek(0)
        yield from _read(stream, is_gzip)


def _read(stream: IO[bytes], is_gzip: bool) -> Iterator[bytes]:
    unpacked = igzip.open(stream) if is_gzip else stream  # type: ignore[no-untyped-call]
    return iter(partial(unpacked.read, BLOCK_BYTES), b"")


def _before_the_cut(stream: IO[bytes]) -> Iterator[bytes]:
    """Unlike isal, the standard library gives out all that it has before it fails."""
    unpacked, block = gzip.GzipFile(fileobj=stream, mode="rb"), b""
    try:
        while part := unpacked.read1(BLOCK_BYTES):
            block += part
            if len(block) >= BLOCK_BYTES:
                yield block
                block = b""
    except EOFError:
        if block:
            yield block
