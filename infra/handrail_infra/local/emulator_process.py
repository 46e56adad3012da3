"""Runs ministack until standard input closes, so that it saves and stops even when its parent is killed outright."""

import os
import signal
import sys
from threading import Thread

from ministack.app import main


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGTERM)


if __name__ == "__main__":
    Thread(target=_stop_with_parent, daemon=True).start()
    main()
