"""Card-draw supers: our label for a text that names neither its title nor its author."""

from duelstation.games.story import StorySpec
from duelstation.games.supers.campaign import campaign_line, usual_campaign
from duelstation.games.supers.character import Character
from duelstation.games.supers.first_edition import FirstSupers
from duelstation.games.supers.second_edition import SecondSupers
from duelstation.record import Action


class _SupersSpec(StorySpec):
    def new_campaign(self, number: int) -> list[Action]:
        return [campaign_line(usual_campaign(SecondSupers.words(), number))]


SPEC = _SupersSpec("supers", FirstSupers, SecondSupers, is_campaign=True)
