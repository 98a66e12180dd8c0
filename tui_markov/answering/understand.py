"""Step 1, understand the prompt: find its act and its keywords.

"I'm so tired" is a complaint with one keyword, `tired`. `weary` can stand in for it, a response
might hold `rest`, and the other person would say it as "you are so tired".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tui_markov.answering import english
from tui_markov.answering.acts import Act, act_of
from tui_markov.answering.english import Class
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.related import english_rank, relatives
from tui_markov.answering.words import stems_of, typed_words
from tui_markov.index.arrays import Floats
from tui_markov.index.lexicon import NO_STEM

_CLAUSE_END = re.compile(r"[,.;:!?] +(?=\w)")
_MOST_KEYWORDS = 4
_TOPIC_TURNS = 4  # a follow-up does not return to a topic from this many recent turns
_DETERMINERS = {
    "a": "a",
    "an": "a",
    "the": "the",
    "this": "the",
    "my": "my",
    "our": "my",
    "your": "your",
}
_NOUN_MARKERS = english.CLASSES[Class.ARTICLE] | english.CLASSES[Class.POSSESSIVE]
_NOUN_MARKERS |= {"about", "like", "of", "for", "in"}
_QUESTION_OPENERS = english.CLASSES[Class.QUESTION] | english.CLASSES[Class.BE]
_QUESTION_OPENERS |= english.CLASSES[Class.AUXILIARY] - {"let"} | english.ANYONE


@dataclass(frozen=True, eq=False)
class Keyword:
    """A word that the prompt is about. Each array gives every stem a value from 0 to 1."""

    word: str
    stem: int
    """`NO_STEM` if the corpus never says it."""
    weight: float
    """1 for the most important keyword, and less for the others."""
    is_light: bool
    template: str
    """The prompt's words, with `_` in its place."""
    stand_ins: Floats
    responses: Floats
    cosines: Floats
    """Between the stems' vectors and the word's."""

    @property
    def determiner(self) -> str:
        """`a`, `the`, `my`, `your` or nothing: what opens its phrase in the prompt."""
        for word in reversed(self.template.partition("_")[0].split()[-3:]):
            if word in english.FUNCTION_WORDS:
                return _DETERMINERS.get(word, "")
        return ""

    @property
    def is_head(self) -> bool:
        """Whether it seems to end its phrase, as `dog` does in "my old dog" and "my dog died"."""
        before, after = (side.split() for side in self.template.split("_", 1))
        is_subject = before in ([], ["my"], ["our"], ["the"]) and len(after) > 0
        if is_subject and after[0].endswith(("ed", "s")):
            return True
        return (english.FUNCTION_WORDS | english.LIGHT_WORDS).issuperset(after[:1])

    @property
    def near(self) -> Floats:
        return np.clip((self.cosines - 0.3) / 0.5, 0, 1)

    @property
    def closeness(self) -> Floats:
        """1 for the word itself, and less for a stand-in, a response or a near word."""
        closeness = np.maximum(
            np.maximum(0.8 * self.stand_ins, 0.55 * self.responses), 0.7 * self.near
        )
        closeness[self.stem] = 1
        closeness[NO_STEM] = 0
        return closeness


@dataclass(frozen=True, eq=False)
class Meaning:
    """A prompt's words, act and keywords."""

    words: list[str]
    """With contractions written out."""
    stems: list[int]
    """Of the words as they were typed."""
    act: Act
    asks: bool
    keywords: list[Keyword]
    """The most important first."""
    closeness: Floats
    """By keyword and stem."""
    relevance: Floats
    """By stem: its greatest closeness to a keyword, scaled by that keyword's weight."""
    gist: Floats
    """By stem: the weighted mean of its cosines with the keywords."""

    @cached_property
    def turned(self) -> list[str]:
        """The words as the other person would say them back."""
        return english.turned_round(self.words)

    @property
    def stance(self) -> str:
        """What it asks of the bot, and whom it is about."""
        if self.act.name in ("advice", "should-i"):
            return "a plea for advice"
        if self.act.name in ("request", "order", "invitation"):
            return "a request"
        if english.SECOND_PERSON.intersection(self.words):
            return "a question about itself" if self.asks else "a remark about itself"
        if english.FIRST_PERSON.intersection(self.words):
            return "a question about you" if self.asks else "your news"
        return "a general question" if self.asks else "a general remark"


def understand(
    prepared: PreparedCorpus, prompt: str, turns: Sequence[tuple[str, str]] = ()
) -> Meaning:
    """`turns` are the earlier prompts and replies, from which a follow-up takes its keywords."""
    lexicon, typed = prepared.index.lexicon, typed_words(prepared.index, prompt)
    words = english.in_full(typed) if prepared.usage.is_english else typed
    last_clause = _CLAUSE_END.split(prompt[-200:])[-1]
    ending = english.in_full(typed_words(prepared.index, last_clause))
    asks = _asks(ending, last_clause) and len(ending) > 2
    chief, asks = (ending, True) if asks else (words, _asks(words, prompt))
    act, matched = act_of(chief if prepared.usage.is_english else [], "?" in prompt[-4:])
    keywords = _keywords(prepared, words, matched if act.small_talk else set(), act.follows)
    if act.follows and not keywords and turns:
        keywords = _last_topic(prepared, turns)
    closeness = np.zeros((len(keywords), len(lexicon.counts)))
    relevance = np.zeros(len(lexicon.counts))
    for row, keyword in zip(closeness, keywords, strict=True):
        row[:] = keyword.closeness
        np.maximum(relevance, row * keyword.weight**0.5, out=relevance)
    total = sum(keyword.weight for keyword in keywords)
    gist = sum((k.cosines * k.weight / total for k in keywords), np.zeros_like(relevance))
    return Meaning(words, lexicon.find(typed), act, asks, keywords, closeness, relevance, gist)


def _last_topic(prepared: PreparedCorpus, turns: Sequence[tuple[str, str]]) -> list[Keyword]:
    """The last prompt's keywords. If it had none, the new words of the reply to it."""
    *earlier, reply = (text for turn in turns[-_TOPIC_TURNS:] for text in turn)
    if keywords := [k for k in understand(prepared, earlier[-1]).keywords if not k.is_light]:
        return keywords
    find, words = prepared.index.lexicon.find, typed_words(prepared.index, reply)
    old = {stem for text in earlier for stem in stems_of(prepared.index, text)}
    used = {word for word, stem in zip(words, find(words), strict=True) if stem in old}
    return _keywords(prepared, words, used, strict=True)


def _asks(words: list[str], text: str) -> bool:
    if any(mark in text[-4:] for mark in "?？"):
        return True
    opening = words[1:2] if words[:1] == ["when"] else words[:1]  # not "When I was young"
    return not _QUESTION_OPENERS.isdisjoint(opening) and words[1:2] not in (["a"], ["an"], ["not"])


def _keywords(
    prepared: PreparedCorpus, words: list[str], used: set[str], strict: bool
) -> list[Keyword]:
    """The few most important words that are not `used`. `strict` rules out `LIGHT_WORDS`."""
    lexicon, usage = prepared.index.lexicon, prepared.usage
    stems = lexicon.find(words)
    weights: dict[int, float] = {}
    for place, (word, stem) in enumerate(zip(words, stems, strict=True)):
        is_grammar = word in english.FUNCTION_WORDS if usage.is_english else not usage.is_open[stem]
        if word in used or word in words[:place] or (is_grammar and (strict or len(words) > 1)):
            continue
        if not usage.is_english or not word.isascii():
            weights[place] = float(usage.rarity[stem]) if stem != NO_STEM else 0
        elif english.is_light(word):
            weights[place] = 0 if strict or used else 0.4
        else:
            is_noun = place > 0 and words[place - 1] in _NOUN_MARKERS
            ends_phrase = english.FUNCTION_WORDS.issuperset(words[place + 1 : place + 2])
            is_listed = any(relatives(word))
            rarity = min(np.log(english_rank(word) + 100), 8)
            weights[place] = rarity - 4.5 + is_noun + 0.5 * ends_phrase + 1.5 * is_listed
    top = max(weights.values(), default=0)
    chief = [place for place in weights if weights[place] > top / 3]
    chief.sort(key=lambda place: -weights[place])
    return [_keyword(prepared, words, n, weights[n] / top) for n in chief[:_MOST_KEYWORDS]]


def _keyword(prepared: PreparedCorpus, words: list[str], place: int, weight: float) -> Keyword:
    lexicon, usage, word = prepared.index.lexicon, prepared.usage, words[place]
    template = " ".join([*words[:place], "_", *words[place + 1 :]])
    nothing, is_light = np.zeros(len(lexicon.counts)), usage.is_english and english.is_light(word)
    keyword = Keyword(
        word, lexicon.find([word])[0], float(weight), is_light, template, nothing, nothing, nothing
    )
    if not usage.is_english or is_light:
        return keyword

    def graded(listed: list[str]) -> Floats:
        values = nothing.copy()
        values[lexicon.find(listed[::-1])] = np.linspace(0.55, 1, 8)[8 - len(listed) :]
        grades: Floats = values * usage.is_open
        return grades

    stand_ins, responses = relatives(word)
    cosines = prepared.closeness.to(word) * usage.is_open
    cosines[usage.is_name | usage.among(english.LIGHT_WORDS)] *= 0.6
    return replace(
        keyword, stand_ins=graded(stand_ins[:8]), responses=graded(responses[:8]), cosines=cosines
    )
