"""Finds the files that `AGENT_EVENTS` names."""

import glob
import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path, PureWindowsPath

_OTHER_FOLDERS = re.compile(r"\.[^.].*|__MACOSX|_temporary|.*\.duckdb\.(dbt|tmp)")
_OTHER_FILES = re.compile(
    r"""
      \..* | ~\$.* | Thumbs\.db | desktop\.ini | README.* | .*\.(md|duckdb|wal)
    | .*\.(part|partial|tmp|crdownload)                                  # still being written
    | (.*[_.])?complete | _SUCCESS | _(committed|started)_\d+ | .*\.crc  # an export's markers
    | _(common_)?metadata                                                # a Parquet folder's index
    | -[^_]*_.*\.json(\.gz)?                                             # Amplitude's merged ids
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or one member of a zip."""

    path: str
    size: int
    # Differs once the file has changed. Copying tools keep the mtime, but not the ctime.
    stamp: str
    member: str | None = None
    entry: zipfile.ZipInfo | None = None
    share_of_file: float = 1.0

    @property
    def file_name(self) -> str:
        return os.fsencode(self.path).decode(errors="backslashreplace")

    @property
    def name(self) -> str:
        return self.file_name if self.member is None else f"{self.file_name}/{self.member}"


def find_files(pattern: str) -> list[Source]:
    """The files of a path, a folder or a glob, in order of name."""
    path = Path(pattern).expanduser().absolute()
    if path.is_file():
        return [_source(path.resolve())]
    # Only the part that does not exist is a pattern: a real folder may be named `export [1]`.
    root = next(folder for folder in (path, *path.parents) if folder.exists())
    rest = str(path.relative_to(root))
    matches = glob.glob(rest, root_dir=root, recursive=True)  # noqa: PTH207
    seen: set[Path] = set()
    paths = {file for match in matches for file in _files((root / match).resolve(), seen)}
    return [_source(file) for file in sorted(paths, key=str)]


def with_members(file: Source) -> list[Source]:
    """A zip's members, or else the file itself. Reading it reports what is wrong with it."""
    with (
        suppress(OSError, ValueError, NotImplementedError, zipfile.BadZipFile),
        Path(file.path).open("rb") as stream,
    ):
        if stream.read(2) == b"PK" and not file.path.lower().endswith(".xlsx"):
            return list(_members(file, zipfile.ZipFile(stream))) or [file]
    return [file]


def _members(file: Source, archive: zipfile.ZipFile) -> Iterator[Source]:
    entries = {
        entry: PureWindowsPath(entry.filename).parent.parts
        for entry in archive.infolist()
        if not entry.is_dir() and not _OTHER_FILES.fullmatch(PureWindowsPath(entry.filename).name)
    }
    # The folders that hold everything were zipped on purpose, hidden or not.
    levels = zip(*entries.values(), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    seen: Counter[str] = Counter()
    for entry, folders in entries.items():
        if not any(map(_OTHER_FOLDERS.fullmatch, folders[shared:])):
            # Appending to a zip can repeat a name.
            seen[entry.filename] += 1
            repeat = f"({seen[entry.filename]}) " if seen[entry.filename] > 1 else ""
            yield replace(
                file,
                member=repeat + entry.filename,
                entry=entry,
                size=entry.compress_size,
                share_of_file=entry.compress_size / file.size,
            )


def _files(path: Path, seen: set[Path]) -> Iterator[Path]:
    """Broken links and closed folders are included, so that they are named as unreadable."""
    if not path.is_dir():
        if not _OTHER_FILES.fullmatch(path.name) and (path.is_file() or not path.exists()):
            yield path
    elif not os.access(path, os.R_OK | os.X_OK):
        yield path
    elif (real := path.resolve()) not in seen:
        seen.add(real)
        for child in sorted(path.iterdir(), key=str):
            if not (_OTHER_FOLDERS.fullmatch(child.name) and child.is_dir()):
                yield from _files(child, seen)


def _source(path: Path) -> Source:
    try:
        status = path.stat()
    except OSError:
        return Source(str(path), 0, "")
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Source(str(path), status.st_size, stamp)
