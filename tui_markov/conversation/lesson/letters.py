"""The heat map: which character follows which, and the babble that comes of that alone."""

from functools import cached_property

from tui_markov.conversation.lesson.page import Page, odds_of
from tui_markov.conversation.lesson.views import Controls, HeatMap, View
from tui_markov.replies.prediction import Prediction
from tui_markov.settings import Settings

_MOST_CHARACTERS = 27
"""An alphabet and a space. So many fit a terminal of 80 by 24, in two halves."""
_BABBLE = 330


class Letters(Page):
    """The corpus's characters at order 1, whatever the tokens and the order of the settings."""

    title = "Letters"
    controls = Controls(attempt="New babble", adjust="Pick a row")
    shows_order = False
    opening = View(
        idea="This counts the letters of the text you chat with. Look along a letter's row: "
        "the stronger a square, the more often that letter comes next.",
        task="Press ↓ to go down. Which letter has the surest follower?",
    )

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.changed(tokens="char", order=1))

    @cached_property
    def _characters(self) -> list[str]:
        return [each.token for each in self.predict("", order=0).candidates]

    @cached_property
    def _rows(self) -> dict[str, Prediction]:
        """The commonest characters. If most of those are small letters, only those and a space."""
        ranked = self._characters
        if sum(map(str.islower, ranked[:10])) > 5:
            blank = next((each for each in ranked if each.isspace()), None)
            ranked = [each for each in ranked if each.islower() or each == blank]
        shown = sorted(ranked[:_MOST_CHARACTERS], key=lambda each: (not each.isalpha(), each))
        return {character: self.predict(character) for character in shown}

    def view(self) -> View:
        characters = list(self._rows)
        if not characters:
            return View(self.facts(), self.opening.idea, caption="Every character is banned.")
        chosen = characters[self.dial % len(characters)]
        chances = {
            character: {each.token: each.after for each in row.candidates}
            for character, row in self._rows.items()
        }
        babble = "".join(token.word for token in self.model.say("", **self.walk(_BABBLE)))
        facts = self.facts()
        if len(characters) < len(self._characters):
            shown = f"{len(characters)} of {len(self._characters):,} characters"
            facts = facts.replace(" · characters", f" · {shown}")
        figure = HeatMap(chances, chosen, odds_of(self._rows[chosen]), babble)
        return self.opening._replace(facts=facts, figure=figure)
