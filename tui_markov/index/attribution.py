"""Works out who says each paragraph of a novel's speech, where English narration shows it.

    "Is it far?" asked Ada.       Ada, by her tag
    "A mile," Mr. Pike said.      Mr. Pike, by his
    "Then we row."                Ada, because two people take turns

A paragraph has one speaker or none. "I" and "the old man" take turns too, but get no voice.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

import numpy as np

from tui_markov.corpus import Corpus, Place, Speaker
from tui_markov.index.arrays import Ints
from tui_markov.index.speech import Speech

_MARKS = "'\"‘’“”"
_LEAST_WORDS = 40
_NEARBY = 4  # the known speakers on each side of a paragraph that count as present
_SCENE = 40  # in paragraphs; a speaker further off does not count

_UNNAMED = "(?:[Ss]ome|No|Every|Any)(?:one|body|thing)|Another|Both|Mother|Father|Mum|Mom|Dad"
_NOT_A_NAME = "He|She|It|They|We|You|His|Her|The|This|That|There|Then|But|And|So|Now|What|One|All"
_WORD = r"(?:[OD]['’])?[A-ZÀ-Þ][a-zß-ÿ]+(?:-?[A-Z][a-z]+)?"
_NAME = rf"(?!(?:{_NOT_A_NAME}|{_UNNAMED})\b)(?:(?:Mrs?|Ms|Dr|St)\. )?{_WORD}(?: {_WORD})?"
_NOUN = r"(?:the|an?|his|her|my)(?: old| young| little)? [\w-]+"
_WHO = rf"({_NAME}|{_UNNAMED}|{_NOUN}|s?he|I)\b(?!['’])"
_VERB = "(?:said|says|began|told|went on|put in|broke in|[a-z]+ed)"
_LINK = "(?:But|And|Then|Now|Yet|Nevertheless|[A-Z][a-z]{4,}ly)"
_TAG = re.compile(rf"\x01,? (?:{_VERB} {_WHO}|{_WHO} (?:\w+ly )?{_VERB}\b)")
_SUBJECT = re.compile(rf"[.!?\x01] (?:{_LINK} )?({_NAME})")
_ADDRESSED = re.compile(rf", ({_NAME})[,.!?]")
_PRONOUN = re.compile(r"\b(?:([Hh](?:e|is))|[Ss]he|[Hh]er)\b")
_FEMALE = re.compile(r"(?:Mrs|Ms|Miss|Lady|Madame|Aunt)\b|.* (?:woman|girl|lady|mother|wife)$")
_MALE = re.compile(r"(?:Mr|Sir|Lord|Uncle)\b|.* (?:man|boy|father|husband)$")


@dataclass
class _Utterance:
    """A paragraph that holds speech."""

    passage: int
    place: Place
    spoken: str
    narration: str  # with \x01 in place of each quotation
    lead_in: str  # the narration of the paragraph before
    runs_on: bool  # it has no closing mark
    tag: str  # the subject of its "said": a name, "he", "the old man", or nothing
    subjects: list[str]  # the names that start the sentences of its narration
    led_by: list[str]  # the same for the paragraph before
    speaker: str = ""
    present: set[str] = field(default_factory=set)
    ruled_out: set[str] = field(default_factory=set)

    def choose(self, *candidates: set[str]) -> None:
        """Unless the speaker is known, use the first set with just one person not ruled out."""
        for people in candidates:
            if not self.speaker and len(left := people - self.ruled_out) == 1:
                (self.speaker,) = left


def attribute(corpus: Corpus, speech: Speech) -> tuple[list[Speaker | None], Ints]:
    """The corpus's `speakers` and `speaker_ids`, with the people of its novels added."""
    numbers = {speaker: number for number, speaker in enumerate(corpus.speakers)}
    speaker_ids = corpus.speaker_ids.copy()
    for work, group in groupby(_turns(corpus, speech), lambda turn: turn.place.work):
        turns = list(group)
        names = _usual_names(Counter(turn.tag for turn in turns))
        pronouns = _pronouns(turns, names)
        for _, chapter in groupby(turns, lambda turn: turn.place):
            _assign(list(chapter), names, pronouns)
        words = Counter[str]()
        for turn in turns:
            words[turn.speaker] += turn.spoken.count(" ") + 1
        for turn in turns:
            if words[turn.speaker] >= _LEAST_WORDS and re.fullmatch(_NAME, turn.speaker):
                speaker = Speaker(turn.speaker, work)
                speaker_ids[turn.passage] = numbers.setdefault(speaker, len(numbers))
    return list(numbers), speaker_ids


def _turns(corpus: Corpus, speech: Speech) -> Iterator[_Utterance]:
    if not len(speech.starts):
        return
    data, boundaries = corpus.data.tobytes(), np.flatnonzero(corpus.data == 0)
    passages, edges = np.searchsorted(boundaries, speech.starts) - 1, boundaries.tolist()
    spans = zip(passages.tolist(), speech.starts.tolist(), speech.stops.tolist(), strict=True)
    narrations: dict[int, str] = {}
    for passage, group in groupby(spans, lambda span: span[0]):
        cuts = [edges[passage] + 1, *(at for span in group for at in span[1:]), edges[passage + 1]]
        pieces = [data[start:stop].decode() for start, stop in pairwise(cuts)]
        narration = narrations[passage] = "\x01".join(p.strip(_MARKS) for p in pieces[::2])
        before = data[edges[max(passage - 1, 0)] + 1 : edges[passage]].decode()
        lead_in = narrations.get(passage - 1, before)
        tag = "".join(found.groups("")) if (found := _TAG.search(narration)) else ""
        subjects, led_by = (_SUBJECT.findall(f". {text}") for text in (narration, lead_in))
        place, spoken = corpus.places[corpus.place_ids[passage]], " ".join(pieces[1::2])
        runs_on = not pieces[-1]
        yield _Utterance(passage, place, spoken, narration, lead_in, runs_on, tag, subjects, led_by)


def _usual_names(tags: Counter[str]) -> dict[str, str]:
    """The commonest form of each tag: "Pike" is "Mr. Pike" or "Tom Pike", but not "Mrs. Pike"."""
    names = {tag: tag for tag in tags if tag not in ("", "he", "she")}
    longer = [name for name in names if " " in name and name[0].isupper()]
    for short in [name for name in names if " " not in name]:
        forms = [n for n in longer if short in n.split() and not _FEMALE.match(n)]
        if sum(not _MALE.match(form) for form in forms) <= 1:
            forms.append(short)
            names |= dict.fromkeys(forms, max(forms, key=tags.__getitem__))
    return names


def _pronouns(turns: list[_Utterance], names: dict[str, str]) -> dict[str, str]:
    """Whether each person is "he" or "she": by title, or by the first pronoun after the name."""
    votes = Counter[tuple[str, bool]]()
    for text in (f". {text}" for turn in turns for text in (turn.lead_in, turn.narration)):
        for subject in _SUBJECT.finditer(text):
            if subject[1] in names and (found := _PRONOUN.search(text[subject.end() :][:80])):
                votes[names[subject[1]], bool(found[1])] += 1
    pronouns = {}
    for form, name in names.items():
        male = votes[name, True] + 100 * bool(_MALE.match(form))
        female = votes[name, False] + 100 * bool(_FEMALE.match(form))
        if max(male, female) > 2 * min(male, female):
            pronouns[name] = "he" if male > female else "she"
    return pronouns


def _assign(turns: list[_Utterance], names: dict[str, str], pronouns: dict[str, str]) -> None:
    """Set the speakers of one chapter, from the surest evidence to the least."""
    people_here = {names[n] for t in turns for n in (t.tag, *t.subjects, *t.led_by) if n in names}
    named = {name for name in people_here if re.fullmatch(_NAME, name)}
    by_passage = {turn.passage: turn for turn in turns}
    for turn in turns:
        turn.ruled_out = {names.get(name, name) for name in _ADDRESSED.findall(turn.spoken)}
        if turn.tag in ("he", "she"):
            turn.ruled_out |= {
                name for name in people_here if pronouns.get(name, turn.tag) != turn.tag
            }
        turn.speaker = names.get(turn.tag, "")
    _note_who_is_present(turns)
    for turn in turns:
        last, earlier = by_passage.get(turn.passage - 1), by_passage.get(turn.passage - 2)
        closing = turn.lead_in.rpartition(". ")[2]
        is_led_in = (closing.endswith(":") and closing[:4] != "The ") or (turn.tag and not last)
        led_by = [names[name] for name in turn.led_by if name in names]
        resumes = earlier and not last and turn.lead_in.startswith(("He ", "His ", "She ", "Her "))
        turn.choose(
            {last.speaker} if last and last.runs_on else set(),
            turn.present if turn.present & turn.ruled_out else set(),
            {names[name] for name in turn.subjects if name in names},
            {earlier.speaker, *led_by} if earlier and resumes and is_led_in else set(),
            set(led_by[-1:]) if is_led_in else set(),
            named if turn.tag in ("he", "she") and named & turn.ruled_out else set(),
            set() if last and last.runs_on else _partners(turn, last, earlier),
        )
    _note_who_is_present(turns)
    for step in (-1, 1):
        for turn in turns[::-step]:
            beside, beyond = (by_passage.get(turn.passage + n * step) for n in (1, 2))
            if beside and (turn if step > 0 else beside).runs_on:
                turn.choose({beside.speaker})
            else:
                turn.choose(_partners(turn, beside, beyond))


def _note_who_is_present(turns: list[_Utterance]) -> None:
    known = [turn for turn in turns if turn.speaker]
    for turn in turns:
        middle = bisect(known, turn.passage, key=lambda other: other.passage)
        nearby = known[max(middle - _NEARBY, 0) : middle + _NEARBY]
        turn.present = {t.speaker for t in nearby if abs(t.passage - turn.passage) < _SCENE}


def _partners(turn: _Utterance, beside: _Utterance | None, beyond: _Utterance | None) -> set[str]:
    """Who may be taking turns with the speaker of the paragraph beside this one."""
    is_reply = turn.tag or turn.narration.startswith(("\x01", "He ", "She "))
    if not (is_reply and beside and beside.speaker):
        return set()
    if len(turn.present) == 2 and beside.speaker in turn.present:
        return turn.present - {beside.speaker}
    return {beyond.speaker} - {beside.speaker} if beyond else set()
