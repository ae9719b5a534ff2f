"""Watches the frames that Camera set-up reads for a mirrored picture."""

from duelstation.vision import Array, CardReader, Reading, is_mirrored

_READINGS_A_CHECK = 7  # a check costs as much as several of them


class MirrorCheck:
    """Checks now and then while cards are in view, until two frames in a row agree."""

    def __init__(self, reader: CardReader) -> None:
        self._reader = reader
        self._verdict: bool | None = None
        self._suspicion: bool | None = None
        self._last_reading = Reading()
        self._readings = 0

    def see(self, frame: Array, reading: Reading) -> bool | None:
        """Whether the picture is mirrored, or None while that is not known."""
        if self._verdict is None and (self._suspicion is not None or self._is_due(reading)):
            answer = is_mirrored(frame, self._reader)
            if answer == self._suspicion:
                self._verdict = answer
            self._suspicion = answer
        return self._verdict

    def _is_due(self, reading: Reading) -> bool:
        if reading is self._last_reading or not reading.seen:
            return False
        self._last_reading = reading
        self._readings += 1
        return self._readings % _READINGS_A_CHECK == 1
