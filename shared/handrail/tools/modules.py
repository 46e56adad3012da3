"""Imports the Python files in a bot's folder."""

import sys
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import RLock
from types import ModuleType

from handrail.tools.failures import ToolError

_lock = RLock()


def load_module(path: Path) -> ModuleType:
    """Runs the file once, and again after an edit. It may import the files beside it, as in `from . import data`."""
    try:
        source = path.read_bytes()
    except OSError as error:
        raise ToolError(f"cannot read {path.name}: {error.strerror}") from error
    package = _package(path.absolute(), source)
    name = f"{package}.{path.stem}"
    with _lock:
        if name not in sys.modules:
            sys.modules[package] = ModuleType(package)
            sys.modules[package].__path__ = [str(path.resolve().parent)]
            module = sys.modules[name] = ModuleType(name)
            module.__file__, module.__package__ = str(path.resolve()), package
            try:
                exec(compile(source, path, "exec"), vars(module))
            except (Exception, SystemExit) as error:
                del sys.modules[name]
                raise ToolError(f"{path.name} cannot be imported: {type(error).__name__}: {error}") from error
        return sys.modules[name]


@lru_cache(maxsize=64)
def _package(path: Path, source: bytes) -> str:
    """Each version of each folder is a package of its own, so two bots' files never clash."""
    return f"handrail_bot_{sha256(bytes(path.resolve()) + source).hexdigest()[:16]}"
