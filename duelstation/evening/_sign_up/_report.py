"""The notes and questions that come up while a sheet is read."""

from collections.abc import Mapping

from duelstation.evening._sign_up._layout import Answers, Question

SKIP = {"skip": "Leave it out"}
HEADING_OR_PLAYER = {"skip": "It is a heading", "keep": "It is a player"}


class Report:
    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self.notes: list[str] = []
        self.questions: list[Question] = []
        self._asked: set[tuple[int, frozenset[str]]] = set()

    def note(self, words: str) -> None:
        self.notes.append(words)

    def ask(self, about: str, words: str) -> None:
        """Asks for a sheet, or for a field's column."""
        self.questions.append(Question(about, words))

    def ask_of_row(
        self, row: int, words: str, choices: Mapping[str, str], likely: str | None = None
    ) -> str | None:
        """The organiser's answer, if there is one yet. A `likely` one stands until then."""
        answer = next((choice for choice in choices if (row, choice) in self.answers), likely)
        if (row, frozenset(choices)) not in self._asked:  # one answer would settle both
            self._asked.add((row, frozenset(choices)))
            self.questions.append(Question("row", words, row, choices, answer))
        return answer

    def keeps(self, row: int, doubt: str) -> bool:
        return self.ask_of_row(row, doubt, {"keep": "Yes, import it", **SKIP}) == "keep"
