"""Hears what a session says, as text."""

from duelstation.devices.clips import clip_for
from duelstation.games import spoken
from duelstation.games.spoken import FreeText


class Ear:
    """`sentences` has one entry for each moment that had words. `phrases` has all their parts."""

    def __init__(self, session):
        self.sentences, self.phrases = [], []
        session.listeners.append(self._hear)

    @property
    def last(self):
        return self.sentences[-1]

    @property
    def unrecorded(self):
        """The phrases, and the stand-ins for names, that have no clip."""
        recorded = (one.instead if isinstance(one, FreeText) else one for one in self.phrases)
        return {phrase for phrase in recorded if not clip_for(phrase)}

    def _hear(self, events):
        phrases = [phrase for event in events for phrase in spoken.phrases(event.speech)]
        self.phrases += phrases
        if phrases:
            words = (one.text if isinstance(one, FreeText) else one for one in phrases)
            self.sentences.append(" ".join(words))
