import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov.errors import CorpusError
from tui_markov.reading import FORMATS, read_paths, read_text
from tui_markov.text import printable

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))
EXPORTS = json.loads((INPUTS / "exports/cases.json").read_text("utf-8"))
IN_UTF_8 = [name for name in EXPECTED if not name.startswith("wrapped")]


def expected(name):
    return [(passage["speaker"], passage["text"]) for passage in EXPECTED[name]]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_recognised_whatever_it_is_called(name, said):
    for alias in (name, name.upper(), "stdin", "export.txt"):
        assert said((INPUTS / name).read_bytes(), alias) == expected(name)


@pytest.mark.parametrize(("name", "case"), EXPORTS.items(), ids=list(EXPORTS))
def test_an_export_gives_its_words_and_nothing_else(name, case):
    corpus = read_paths([INPUTS / "exports" / name])
    text = "\n".join(corpus.texts())
    assert [words for words in case["has"] if words not in text] == []
    assert [words for words in case["lacks"] if words in text] == []
    if case["speakers"] is not None:
        assert {speaker.name for speaker in corpus.speakers if speaker} == set(case["speakers"])


@pytest.mark.parametrize(
    "name", ["mail.mbox", "wa-attach.txt", "irc.log", "discord-export.txt", "youtube.srt"]
)
def test_an_export_reads_the_same_with_other_line_ends(name, said):
    text = (INPUTS / "exports" / name).read_text("utf-8")
    for line_end in ("\r\n", "  \n"):
        assert said(text.replace("\n", line_end), name) == said(text, name)


@pytest.mark.parametrize("name", IN_UTF_8)
def test_a_sample_reads_the_same_however_it_is_saved(name, said):
    text = (INPUTS / name).read_text("utf-8-sig")
    for saved in (
        text.replace("\n", "\r\n").encode("utf-16"),
        text.replace("\n", "\r").encode("utf-8-sig"),
        text.replace("\n", " \n"),
        f"\n\n{text}\n\n",
        text.rstrip(),
    ):
        assert said(saved, name) == expected(name)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Вчера мы долго гуляли по городу, а потом пили чай с вареньем у бабушки.", "cp1251"),
        ("Вчера мы долго гуляли по городу, а потом пили чай с вареньем у бабушки.", "koi8-r"),
        ("今日は晴れです。明日は雨です。猫が好きです。", "shift_jis"),
        ("The ferry is late again, and it has begun to rain.", "utf-16-le"),
        ("The ferry is late again. " * 10_000 + "“Café”, she said.", "cp1252"),
    ],
    ids=lambda value: value[:10],
)
def test_encodings(text, encoding, texts):
    assert texts(text.encode(encoding)) == [text]


PIECES = [
    *'\n\n\n ,:;"[]{}()<>#*_`|-\\\t\x1b',
    *("ANA: ", "BEN:\n", "word", "text", "ACT I", "<p>", "&#27;", "&#0;", '{"text": "\\u001b a"}'),
    *("1/4/23, 7:02 PM - Ana: ", "0:01.0 --> 0:02.0\n", "```", "== A ==", "Contents\n", "猫"),
    *("<ana> ", "From a 1:00 2020\nFrom: ", "<tt>", "</p>", "<a/>", "[Chorus]", "［＃a］", "@a "),
]


@pytest.mark.parametrize("format", [None, *FORMATS])
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_clean_passages_or_a_clear_error(format, text):
    with suppress(CorpusError):
        corpus = read_text(text, format=format)
        assert len(list(corpus)) == len(corpus) == corpus.data.tobytes().count(0) - 1
        for passage in corpus:
            assert passage.text == printable(passage.text).rstrip() != ""


def test_importing_the_package_loads_no_heavy_library():
    heavy = "{'numpy', 'chardet', 'selectolax', 'pathspec', 'markdown_it', 'pypdfium2'}"
    code = f"import sys, tui_markov.reading; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
