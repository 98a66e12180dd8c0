"""`auto`: answer a prompt unless it is plainly unfinished."""

import re

import numpy as np

from tui_markov.answering import english
from tui_markov.answering.english import Class
from tui_markov.answering.material import Material
from tui_markov.answering.understand import Meaning
from tui_markov.answering.words import FULL_STOP
from tui_markov.corpus import Role
from tui_markov.index.index import Index
from tui_markov.replies.continuation import trails_off

_FINISHED = re.compile(r"[.!?。！？][\"'”’)\s]*\Z")
_NUMBERED = re.compile(r"\w+ (\d+|[ivxlc]+|one|two|three|four|five)\b", re.I)
_PRONOUNS = english.CLASSES[Class.OBJECT] | english.CLASSES[Class.YOU_OR_IT]
_HARDLY_EVER = 0.2
_NEVER = 0.01


def is_unfinished(material: Material, meaning: Meaning, prompt: str) -> bool:
    words, stems, act = meaning.words, meaning.stems, meaning.act
    if not prompt.strip() or trails_off(prompt) or _is_heading(material.index, prompt.strip()):
        return True
    if not words or act.small_talk or _FINISHED.search(prompt[-20:]):
        return False
    if english.STORY_OPENING.fullmatch(" ".join(words)):
        return True
    if meaning.asks or act.name in ("request", "advice", "invitation", "insult", "affection"):
        return False
    if prompt.rstrip()[-1] in ",;:":
        return _ending_share(material, stems) is not None
    if len(words) > 2 and words[-1] in _PRONOUNS:
        return False
    ends_in_grammar = not material.usage.is_open[stems[-1]]
    if (share := _ending_share(material, stems)) is None:
        # The corpus does not have the phrase, but nothing ends on "the" or "and".
        last = _ending_share(material, stems[-1:], at_least=100)
        return last is not None and last < _NEVER and ends_in_grammar
    return share < _HARDLY_EVER and (ends_in_grammar or (len(words) > 3 and act.name == "remark"))


def _ending_share(material: Material, stems: list[int], at_least: int = 1) -> float | None:
    """How often a phrase ends a clause, or None if the corpus has too few to tell."""
    words = material.words
    starts = words.find(stems)
    opening = starts[words.breaks[starts - 1] == FULL_STOP]
    if len(opening) >= 20 * at_least:
        starts = opening  # a prompt opens a sentence, so those that do the same tell most
    if len(starts) < at_least:
        return None
    return float(np.mean(words.breaks[starts + len(stems) - 1] > 0))


def _is_heading(index: Index, prompt: str) -> bool:
    """A heading starts so. A bare title, such as `Hamlet`, is a topic instead."""
    if len(prompt) > 100 or not (_NUMBERED.match(prompt) or prompt.isupper()):
        return False
    corpus, wanted = index.corpus, re.compile(re.escape(prompt) + r"(?!\w)", re.I)
    starts = index.stops[index.boundaries[:-1][corpus.roles == Role.HEADING]].tolist()
    found = (wanted.match(corpus.text(start, start + 400)) for start in starts)
    if _NUMBERED.match(prompt):
        return any(found)
    return any(
        match and match[0] == prompt and match.string[match.end()] in ".\0" for match in found
    )
