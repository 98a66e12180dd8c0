"""Subtitles, captions and timed lyrics: a passage for each cue, without times, tags or sounds."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

from tui_markov.corpus import Corpus
from tui_markov.reading.books import xml
from tui_markov.reading.books.labels import is_person
from tui_markov.reading.chats.messages import Utterance, add_messages
from tui_markov.reading.document import Document
from tui_markov.reading.passages import Passages
from tui_markov.reading.wrapping import unwrap

_TIME = r"\d{1,3}+:[\d:.]{2,12}+"
_TIMING = rf" ?{_TIME}(?:(?:,\d++)? {{0,4}}--> {{0,4}}|,){_TIME}.*+"
_CUE_START = re.compile(rf"\n(?:\d++\n|\n(?!{_TIMING}).++\n)?{_TIMING}")
"""In SRT, WebVTT and SBV: the times, and any number or name above them."""
_TIME_LINE = re.compile(r"\n(?:\d\d?:)?\d\d?:[0-5]\d *+(?=\n)")
"""In a transcript that was copied from a video's page."""
_LINE_CUE = re.compile(
    r"\n(?:(?:\[[\d:]{2,5}\d\d[.:]\d{1,3}(?: --> [\d:.]++)?\])++|\{\d++\}\{\d*+\}(?![\d.]++\n))(.*)"
)
"""In LRC, MicroDVD and what Whisper prints."""
_REMARK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b(?:.++\n?)*+(?:\n.++)*+")
_ASS_FIELDS = re.compile(r"\n\[Events\]\s+Format:(.*)")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,60}+)? ([^<>\n]{1,80}+)>")
_TAG = re.compile(r"</?[a-zA-Z\d][^<>\n]{0,200}+>|\{(?:\\|\w:)[^{}\n]{0,500}+\}")
_ASS_TAG = re.compile(r"\{[^{}]{0,500}\\p[1-9].*|\{[^{}]{0,500}+\}")
_NEW_VOICE = re.compile(r"(?:^|\n)[-–—](?![-\d]) ?|(?:^|\s)>>+ ?|\n(?=[A-Z][A-Z .]{1,20}: )")
_NAME = r"[^\W\d_a-z][\w.'’-]{0,20}+(?: [^\Wa-z][\w.'’-]{0,20}+){0,3}+"
_LABEL = re.compile(rf"\[({_NAME})\]:?\s*+|({_NAME})(?: ?[(\[][^)\]]{{1,40}}+[)\]])?:(?:\s++|$)")
_SOUND = re.compile(r"\[[^\[\]]{0,200}+\] ?|(?:^|(?<=[.!?…)\n])) ?\([^()]{1,200}+\)|[♪♫] ?")


def matches(head: str) -> bool:
    head = f"\n{head}"
    if head.startswith(("\nWEBVTT", "\n[Script Info]")) or xml.is_timed_text(head):
        return True
    cue = _CUE_START.search(head, 0, 200)
    timed = max(2 * len(_LINE_CUE.findall(head)), 4 * len(_TIME_LINE.findall(head)) - 4)
    return bool(cue and cue.start() < 60) or timed > head.count("\n")


def read(document: Document) -> Corpus:
    passages = Passages(document.title)
    add_messages(passages, _speeches(_once(list(_cues(document))), document))
    return passages.corpus("chat", "subtitles")


def _cues(document: Document) -> Iterator[Utterance]:
    """The text of each cue, in its lines. Only WebVTT and ASS have a place for the speaker."""
    text = f"\n{document.text}"
    if xml.is_timed_text(text):
        yield from (("", unescape(cue)) for _, cue in xml.blocks_of(document))
    elif "\nDialogue:" in text:
        yield from _events(text)
    else:
        cues = _CUE_START.split(_REMARK.sub("", text) if "WEBVTT" in text[:99] else text)[1:]
        cues = cues or _TIME_LINE.split(text)[1:]
        for cue in document.watch(cues or _LINE_CUE.findall(text)):
            cue = cue if cues else cue.replace("|", "\n")
            pieces = ["", *_VOICE.split(cue)] if "<v" in cue else ["", cue]
            for name, words in zip(pieces[::2], pieces[1::2], strict=True):
                words = _TAG.sub("", words) if "<" in words or "{" in words else words
                if words := unescape(words).replace(" \n", "\n").strip():
                    yield name, words


def _events(text: str) -> Iterator[Utterance]:
    """The `Format` line says which fields come before the text."""
    declared = _ASS_FIELDS.search(text)
    fields = (declared[1] if declared else ",,,,name,,,,,text").lower().replace(" ", "").split(",")
    at = next((n for n, field in enumerate(fields) if field in ("name", "actor")), None)
    for event in re.findall(r"\nDialogue:(.*)", text):
        values = event.split(",", len(fields) - 1)
        words = _ASS_TAG.sub("", values[-1]).replace("\\N", "\n").replace("\\n", "\n")
        name = values[at] if at is not None and at < len(values) - 1 else ""
        yield name, words.replace("\\h", " ").replace(" \n", "\n").strip()


def _once(cues: list[Utterance]) -> list[Utterance]:
    """Rolling captions open each cue with the lines that the one before ended with."""

    def new_part(before: str, cue: str) -> str:
        shown, lines = before.split("\n")[-4:], cue.split("\n")
        counts = (n for n in range(len(shown), 0, -1) if shown[-n:] == lines[:n])
        return "\n".join(lines[next(counts, 0) :])

    sample = list(pairwise(text for _, text in cues[:200]))
    if 3 * sum(cue.startswith(f"{before} ") for before, cue in sample) > len(sample):
        following = [*(text for _, text in cues[1:]), ""]  # These grow a few words at a time.
        return [
            cue for cue, after in zip(cues, following, strict=True) if not after.startswith(cue[1])
        ]
    rolls = sum(0 < len(new_part(*pair)) < len(pair[1]) for pair in sample)
    repeats = sum(new_part(*pair) != pair[1] for pair in sample)
    if not rolls or 2 * repeats < len(sample):
        return cues
    return [cues[0], *((name, new_part(old, text)) for (_, old), (name, text) in pairwise(cues))]


def _speeches(cues: list[Utterance], document: Document) -> Iterator[Utterance]:
    """A cue may hold several voices, each perhaps under a label: `[Ana]` or `ANA:`."""
    speeches = [
        (name, speech, _LABEL.match(speech) if ":" in speech or "[" in speech else None)
        for name, cue in cues
        for speech in (_NEW_VOICE.split(cue) if _may_have_voices(cue) else (cue,))
    ]
    labels = [(label, speech) for _, speech, label in speeches if label]
    sounds = {label[1] for label, speech in labels if label.end() == len(speech)}
    counts = Counter(label[2] for label, _ in labels)
    for name, speech, label in document.watch(speeches):
        if label and label[1] and not (label[1] in sounds or label[1].isupper()):
            name, speech = label[1], speech[label.end() :]
        elif (
            label
            and label[2]
            and (label[2].isupper() or counts[label[2]] > 2)
            and is_person(label[2])
        ):
            name, speech = label[2], speech[label.end() :]
        if "[" in speech or "(" in speech or "♪" in speech or "♫" in speech:
            speech = _SOUND.sub("", speech).strip()
        yield name, unwrap(speech) if "\n" in speech else speech


def _may_have_voices(cue: str) -> bool:
    return "-" in cue or ">>" in cue or ":" in cue or "–" in cue or "—" in cue
