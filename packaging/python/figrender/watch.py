"""Tells `mkdocs serve` when an input of the figures changes.

MkDocs can watch only a path that exists, and stops watching one that goes away. An input may be a
pattern, or an include that has not been written yet. So it watches one file instead.
"""

from __future__ import annotations

import glob
import stat
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PAUSE_SECONDS = 0.25


class InputWatcher:
    def __init__(self, patterns: list[str]) -> None:
        self.patterns = patterns
        self._folder = TemporaryDirectory(prefix="figrender-")
        self.signal = Path(self._folder.name, "changed")
        self.signal.touch()
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._poll, args=[self._look()], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        self._folder.cleanup()

    def _poll(self, seen: dict[str, tuple[int, int]]) -> None:
        while not self._stopped.wait(_PAUSE_SECONDS):
            before, seen = seen, self._look()
            if seen != before:
                self.signal.write_text(str(time.time_ns()))

    def _look(self) -> dict[str, tuple[int, int]]:
        files = {}
        for pattern in self.patterns:
            # Unlike pathlib, this passes over hidden files, as figrender does.
            for name in glob.iglob(pattern, recursive=True):  # noqa: PTH207
                with suppress(OSError):
                    status = Path(name).stat()
                    if not stat.S_ISDIR(status.st_mode):
                        files[name] = (status.st_mtime_ns, status.st_size)
        return files
