"""Zip files that are the same for the same content, so that an unchanged function is not deployed again."""

import os
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_READABLE_FILE, _PROGRAM = 0o100644, 0o100755


def files_under(folder: Path) -> dict[str, Path]:
    """Linked folders are followed, since bots may share flows that way."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder, followlinks=True) for name in names)
    return {path.relative_to(folder).as_posix(): path for path in paths if path.is_file()}


def append(archive: Path, files: Mapping[str, Path]) -> None:
    with ZipFile(archive, "a") as zipped:
        for name, path in sorted(files.items()):
            entry = ZipInfo(name)
            entry.external_attr = (_PROGRAM if path.stat().st_mode & 0o100 else _READABLE_FILE) << 16
            zipped.writestr(entry, path.read_bytes(), ZIP_DEFLATED, compresslevel=3)
