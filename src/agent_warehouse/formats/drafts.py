"""Writes a file so that nobody ever finds half of it."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A hidden path to write to. It becomes `target` if the block ends without an error."""
    target.parent.mkdir(parents=True, exist_ok=True)
    # Beside the target, because a rename is atomic only within one file system.
    with TemporaryDirectory(prefix=_prefix(target), dir=target.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        # Without the sync, a power cut can leave the new name on an empty file.
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)


def remove_drafts(target: Path) -> None:
    """Clear away what killed processes left. Only for a caller that alone may write `target`."""
    for folder in target.parent.glob(f"{glob.escape(_prefix(target))}*"):
        shutil.rmtree(folder)


def _prefix(target: Path) -> str:
    return f".{target.name}.draft-"
