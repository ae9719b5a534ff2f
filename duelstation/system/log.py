"""The station's log file, for faults that nobody was watching."""

import logging
import queue
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener, RotatingFileHandler
from pathlib import Path

_LIMIT_BYTES = 500_000


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Says nothing: a disk that cannot be written already has its warning on screen."""


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    """Sends the log to a file, on a thread of its own. One older file is kept."""
    file = _LogFile(path, maxBytes=_LIMIT_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    records: queue.SimpleQueue[logging.LogRecord] = queue.SimpleQueue()
    handler = QueueHandler(records)
    writer = QueueListener(records, file)
    logger = logging.getLogger("duelstation")
    logger.addHandler(handler)
    writer.start()
    try:
        yield
    finally:
        logger.removeHandler(handler)
        writer.stop()
        with suppress(OSError):
            file.close()
