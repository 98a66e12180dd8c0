"""Suggest what to type: the likeliest continuation of a draft, and prompts that suit a corpus."""

import re
from collections import Counter
from collections.abc import Iterable

from tui_markov.answering import english
from tui_markov.index.index import Index
from tui_markov.index.vocabulary import fold
from tui_markov.ngram.predictor import Predictor
from tui_markov.replies.continuation import context_after

_MOST_WORDS = 3
_SAMPLE_BYTES = 200_000


def completion(predictor: Predictor, draft: str) -> str:
    """The text to put after a draft: the rest of its last word, and the likeliest words after."""
    index, spelled = predictor.index, predictor.index.vocabulary.tokens
    typed = index.tokenizer.split(draft[-2000:])
    if not typed or not predictor.order:
        return ""
    recent, added = context_after(predictor, draft), ""
    if not index.tokenizer.splits_words and draft[-1].isalnum():
        start, partial = draft[: -len(typed[-1])], fold(typed[-1])
        before = context_after(predictor, start)
        likeliest = predictor.distribution(before).ids[:2000].tolist()
        if (token := next((t for t in likeliest if fold(spelled[t]).startswith(partial)), 0)) > 0:
            recent, added = [*before, token], spelled[token][len(typed[-1]) :]
    gap = index.tokenizer.gap
    while recent[-1] >= 0 and len(added.split()) <= _MOST_WORDS and len(added) < 40:
        token = int(predictor.distribution(recent).ids[0])
        if not 0 < token < len(spelled) or "\n" in spelled[token] or (draft + added)[-1] in ".!?":
            break
        recent.append(token)
        added += ("" if (draft + added)[-1].isspace() else gap) + spelled[token]
    return added if not gap and not index.spaced else _whole_words(added)


def _whole_words(added: str) -> str:
    return added.rstrip().rpartition(" ")[0] if len(added.split()) > _MOST_WORDS else added


def starters(index: Index) -> tuple[str, ...]:
    """A few prompts made from the corpus: its main topics, and how its sentences often start."""
    traits, sample = index.corpus.traits, index.corpus.text(0, _SAMPLE_BYTES)
    lines = [line.split() for line in re.split(r"[\0\n。]|(?<=[.!?]) ", sample) if line.strip()]
    if traits.has_names or not index.spaced:
        return _commonest((line[0][:2] for line in lines), 4)
    if traits.has_syntax:
        return _commonest((f"{line[0]} " for line in lines if line[0].isalpha()), 4) or ("#",)
    dull = english.FUNCTION_WORDS | english.LIGHT_WORDS
    nouns = (noun for noun in re.findall(r"\bthe (\w{4,})[,.;!?]", sample) if noun not in dull)
    frames = ("Tell me about the {}", "What do you think of the {}?")
    topics = tuple(map(str.format, frames, _commonest(nouns, len(frames))))
    openings = (" ".join(line[:2]) for line in lines if len(line) > 2 and line[0].isalpha())
    return topics + _commonest((f"{start}..." for start in openings), 4 - len(topics)) or ("Hello",)


def _commonest(texts: Iterable[str], count: int) -> tuple[str, ...]:
    return tuple(text for text, _ in Counter(texts).most_common(count))
