"""What may come next after a text: the candidates, and the context that the model used."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from tui_markov.index.vocabulary import UNKNOWN_ID
from tui_markov.ngram.kneser_ney import UNKNOWN, KneserNey
from tui_markov.ngram.predictor import Predictor
from tui_markov.replies.ban import Ban
from tui_markov.replies.token import Candidate, Rung, ladder_of
from tui_markov.settings import MAX_ORDER

_BANNED_PHRASE_REACH = 60  # characters of the text in which a banned phrase may have begun


class Prediction(NamedTuple):
    """The next token's candidates, likeliest first, and each length of context, longest first."""

    candidates: list[Candidate]
    """Their counts are those of the whole corpus, after the context that was used."""
    ladder: list[Rung]

    @property
    def used(self) -> Rung:
        return next(rung for rung in self.ladder if rung.used)

    @property
    def backed_off(self) -> bool:
        return not self.ladder[0].used

    def at(self, roll: float) -> Candidate | None:
        """Lay the chances end to end from 0 to 1, and take the token that holds this number."""
        possible = [each for each in self.candidates if each.after and each.id != UNKNOWN_ID]
        stops = list(accumulate(each.after for each in possible))
        return possible[bisect_right(stops, roll * stops[-1])] if possible else None


def predict(
    predictor: Predictor, text: str, drawn: Sequence[Candidate], banned: Sequence[str]
) -> Prediction:
    """`drawn` are tokens that follow the text. Those that are spelled alike are one candidate."""
    index = predictor.index
    typed = index.ids_of(text, MAX_ORDER)
    recent = predictor.first_context(typed) + [each.id for each in drawn[-MAX_ORDER:]]
    distribution = predictor.distribution(recent)
    spelled, merged = index.vocabulary.tokens, dict[str, Candidate]()
    for id, count, before, after in zip(*(column.tolist() for column in distribution), strict=True):
        if same := merged.get(spelled[id]):
            id, count = same.id, count + same.count
            before, after = before + same.before, after + same.after
        merged[spelled[id]] = Candidate(spelled[id], count, before, after, False, id)
    if isinstance(predictor, KneserNey) and (unknown := float(predictor.unknown(recent))):
        merged[UNKNOWN] = Candidate(UNKNOWN, 0, unknown, unknown, False, UNKNOWN_ID)
    candidates = list(merged.values())
    if ban := Ban(banned):
        said = index.tokenizer.gap.join([text, *(each.token for each in drawn), ""])
        said = said[-_BANNED_PHRASE_REACH - max(map(len, banned)) :]
        candidates = _rescaled([each for each in candidates if not ban.forbids(said, each.token)])
    candidates.sort(key=lambda each: (-each.after, -each.before))

    # The context that was used is the longest that occurs as often as its followers do.
    ladder = ladder_of(predictor, recent, 0)
    total = int(distribution.counts.sum())
    used = next((rung.order for rung in ladder if rung.count == total), 0)
    # A token that the corpus lacks has no id to spell it by, so it is shown as it was typed.
    words = index.tokenizer.split(text) + [each.token for each in drawn]
    for number, rung in enumerate(ladder):
        if rung.order and UNKNOWN_ID in recent[-rung.order :]:
            rung = rung._replace(context=index.tokenizer.gap.join(words[-rung.order :]))
        ladder[number] = rung._replace(used=rung.order == used)
    return Prediction(candidates, ladder)


def _rescaled(candidates: list[Candidate]) -> list[Candidate]:
    before = sum(each.before for each in candidates) or 1
    after = sum(each.after for each in candidates) or 1
    return [c._replace(before=c.before / before, after=c.after / after) for c in candidates]
