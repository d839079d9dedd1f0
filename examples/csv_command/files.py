"""Replace a file whole, or not at all."""

from __future__ import annotations

import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterator, TextIO


def has_content(flag: str, path: str) -> bool:
    """Say whether writing to this path would replace anything. Refuse one that takes no file."""
    # The target is what would be written. A path such as a.csv/ or none/../a.csv opens nothing,
    # and yet has a.csv for its target, so both spellings must pass.
    target = os.path.realpath(path)
    for folder in (os.path.dirname(path) or ".", os.path.dirname(target)):
        if not os.path.isdir(folder):
            raise ValueError("%s needs the folder %s, which does not exist" % (flag, folder))
    if not os.path.exists(path) and not os.path.exists(target):
        return False
    if not os.path.isfile(path):
        raise ValueError("%s needs the name of a file, which %s is not" % (flag, path))
    # A rename would replace it all the same. The mode is for root, who has access to everything.
    if not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise ValueError("%s is read-only; give %s another name" % (path, flag))
    return os.path.getsize(path) > 0


@contextmanager
def replacing(path: str, encoding: str, check: Callable[[str], None]) -> Iterator[TextIO]:
    """Open a draft, which takes the file's place once it is whole. Links and the mode are kept.

    check(path) has the last word, since someone may save that file while the draft is written.
    An error removes the draft, but a process that is killed leaves it.
    """
    target = Path(os.path.realpath(path))
    draft = Path("%s.%d.part" % (target, os.getpid()))
    try:
        with open(draft, "w", encoding=encoding, newline="") as file:
            if target.is_file():
                shutil.copymode(target, draft)  # before there is anything in it to keep private
            yield file
            file.flush()
            os.fsync(file.fileno())  # or a power cut could keep the new name and lose the text
        check(path)
        try:
            draft.replace(target)
        except PermissionError:  # Windows does not replace a file that a program has open.
            raise PermissionError(
                f"{path} cannot be replaced; close it if it is open, or choose another name"
            ) from None
    finally:
        draft.unlink(missing_ok=True)
