"""Loads a bot again when its files change. While they are broken, the last good version goes on answering."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from handrail.flow.bot import Bot
from handrail.flow.errors import LoadError, Problem
from handrail.runtime.bots import Bots

_WATCHED = {".yaml", ".yml", ".md"}


class Reloader:
    def __init__(self, bots: Bots, report: Callable[[str], None]) -> None:
        self.problems: dict[str, str] = {}
        """Why each bot's files cannot be used as they now are."""
        self._bots = bots
        self._report = report
        self._seen = {bot: _fingerprint(folder) for bot, folder in bots.folders.items()}
        for bot in bots.folders:
            bots.reload(bot)

    def reload_edited(self) -> list[str]:
        """Returns the bots that are now newer."""
        latest = {bot: _fingerprint(folder) for bot, folder in self._bots.folders.items()}
        edited = [bot for bot in latest if latest[bot] != self._seen[bot]]
        self._seen = latest
        return [bot for bot in edited if self._reload(bot)]

    def _reload(self, bot: str) -> bool:
        try:
            loaded = self._bots.reload(bot)
        except LoadError as error:
            self.problems[bot] = str(error)
            self._report(f"{error}\n{bot} goes on with its last good version.")
            return False
        self.problems.pop(bot, None)
        self._report(f"Reloaded {bot}.")
        for problem in _check(loaded):
            self._report(str(problem))
        return True


def _check(bot: Bot) -> list[Problem]:
    from handrail.testing.checks import check_bot  # slow to import, and not needed until an edit

    return check_bot(bot)


def _fingerprint(folder: Path) -> dict[Path, tuple[int, int]]:
    found = {}
    for path in (*folder.glob("[!.]*"), *folder.glob("flows/[!.]*")):
        if path.suffix.lower() in _WATCHED:
            with suppress(FileNotFoundError):  # some editors save by replacing the file
                status = path.stat()
                found[path] = status.st_mtime_ns, status.st_size
    return found
