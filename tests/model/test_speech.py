import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui_markov.corpus import Corpus, Place, Role, Speaker
from tui_markov.index.attribution import attribute
from tui_markov.index.speech import quoted_speech

LONG_SPEECH = '"' + "We mend the nets at dawn. " * 70 + 'Always."'


def prose(*passages, kind="prose", **columns):
    return Corpus.of(passages, title="Harbour", kind=kind, format="text", **columns)


def quotations(corpus):
    speech = quoted_speech(corpus)
    return [corpus.text(*span) for span in zip(speech.starts, speech.stops, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Row," said Ada, "and row hard." They did.', ["Row,", "and row hard."]),
        ("'It's late,' said Ada. 'Don't wait.'", ["It's late,", "Don't wait."]),
        ("‘It’s the boys’ boat,’ said Ada.", ["It’s the boys’ boat,"]),
        ("'Yes, 'tis the boys' boat. Let 'em row.'", ["Yes, 'tis the boys' boat. Let 'em row."]),
        ("'I 'ad nothin' in the 'old,' he said.", ["I 'ad nothin' in the 'old,"]),
        ("''E sank it,' said Ada.", ["'E sank it,"]),
        ("'Row', said Ada. 'Now!'", ["Row", "Now!"]),
        ("'Row,' said Ada to the boys' aunt.", ["Row,"]),
        ("“Row,” said Ada. “But wait—”", ["Row,", "But wait—"]),
        ("'But I----' Ada stopped. 'No.'", ["But I----", "No."]),
        ("« Rame ! » dit Ada. «Vite.»", ["Rame !", "Vite."]),
        ("„Los!“, sagte Ada. „Schnell.“", ["Los!", "Schnell."]),
        ("»Los«, sagte Ada. »Schnell.«", ["Los", "Schnell."]),
        ("「こいで」と彼女は言った。", ["こいで"]),
        ("她说：“快划船。”他笑了。", ["快划船。"]),
        ("\"He said, 'Row!' and left,\" said Ada.", ["He said, 'Row!' and left,"]),
        ("'He said, \"Row!\" and left,' said Ada.", ['He said, "Row!" and left,']),
        ("«Он сказал: «Греби!» и ушёл».", ["Он сказал: «Греби!» и ушёл"]),
        ("Ada read 'The Tide' on her 'yacht'. 'Dull,' she said.", ["Dull,"]),
        ('They called it a "yacht," or "The Gull."', []),
        ("'Gull' was its name, and 'twas the boys' own.", []),
        ('The plank was 12" wide.', []),
    ],
)
def test_speech_is_what_stands_between_the_outer_marks(text, expected):
    assert quotations(prose(LONG_SPEECH, text))[1:] == expected


@pytest.mark.parametrize("marks", ["''", '""', "‘’", "“”"])
def test_a_speech_runs_over_paragraphs(marks):
    texts = [
        "Ada rose. {0}First, the oars.",
        "{0}Next, the sail.",
        "{0}Last, a flag.{1} She sat.",
    ]
    corpus = prose(LONG_SPEECH, *(text.format(*marks) for text in texts))
    assert quotations(corpus)[1:] == ["First, the oars.", "Next, the sail.", "Last, a flag."]


def test_each_work_is_judged_alone():
    corpus = prose(
        *("'One.'", LONG_SPEECH, "It rained.", '"Hoist it."', '"Ebb." ' + "Tides turn. " * 30),
        roles=[Role.HEADING, *[Role.TEXT] * 4],
        speakers=[None, None, None, Speaker("Mate"), None],
        places=[
            Place("Novel", "1"),
            Place("Novel", "1"),
            Place("Novel", "2"),
            Place("Play"),
            Place("Essay"),
        ],
    )
    assert quoted_speech(corpus).narrated.tolist() == [False, True, True, False, False]
    assert quotations(corpus) == [LONG_SPEECH[1:-1]]


@pytest.mark.parametrize(
    "corpus",
    [
        prose('"Row," said Ada.'),
        prose(LONG_SPEECH, "Tides turn. " * 5000 + "So."),
        prose(LONG_SPEECH, speakers=[Speaker("Ada")], kind="play"),
        *(prose(LONG_SPEECH, kind=kind) for kind in ("code", "names", "chat", "lines")),
    ],
)
def test_other_texts_have_no_speech(corpus):
    assert quotations(corpus) == []
    assert quoted_speech(corpus).narrated.tolist() == [False] * len(corpus)


@given(st.lists(st.text("'\"‘’“”„«»「」 aAé.,—\n", min_size=1).map(str.strip).filter(bool)))
def test_spans_are_ordered_whole_characters_within_a_passage(texts):
    corpus = prose(LONG_SPEECH, *texts)
    speech, end = quoted_speech(corpus), 0
    for start, stop in zip(speech.starts, speech.stops, strict=True):
        assert end <= start < stop
        assert "\0" not in corpus.data[start:stop].tobytes().decode()
        end = stop


def speakers_of(corpus):
    speakers, ids = attribute(corpus, quoted_speech(corpus))
    return [speakers[id] for id in ids]


@pytest.mark.parametrize(
    "script",
    [
        ['Ada|"…," said Ada.', "O'Hara|\"…,\" O'Hara said.", 'Ada|"…."', 'O\'Hara|"…."'],
        ['Ada|"…."', 'Tom|"…," said Tom.', 'Ada|"…," Ada quietly remarked.'],
        ['Ada|"Well," said Ada. "….', 'Ada|"….', 'Ada|"…."', 'Tom|"…," said Tom.'],
        ['Ada|"…," said Ada.', "|It rained.", 'Ada|Ada stood up. "…."'],
        ['Ada|"…," said Ada.', "|It rained. Ada went on:", 'Ada|"…."'],
        ['Tom|"…," said Tom.', "|He lit the lamp.", 'Tom|"…," he said.'],
        ['Tom|"…," said Tom.', 'Ada|"…," said Ada.', "|It rained.", 'Tom|"…, Ada."'],
        ['Tom|"…," said Tom.', 'Ada|"…," said Ada.', "|It rained.", '|"…."'],
        [
            'Ada|"…," said Ada. Ada shook her head.',
            'Tom|"…," said Tom. Tom shook his.',
            "|It rained.",
            'Ada|"…," she said.',
        ],
        [
            'Pike|"…," said Pike.',
            'Mrs. Pike|"…," said Mrs. Pike.',
            'Pike|"…," Mr. Pike remarked.',
            'Pike|"…," said Tom Pike.',
            'Pike|"…," said Pike.',
        ],
        ['Mr. Pike|"…," said Mr. Pike.', 'Ada Pike|"…," said Ada Pike.'],
        ['Tom|"…," said Tom.', '|"…," said the old man.', 'Tom|"…."', '|"…."'],
        ['|"…," said I.', '|"…," Somebody said.', '|"Too few words," said Ada.'],
    ],
)
def test_a_paragraph_goes_to_the_speaker_that_the_text_shows(script):
    names, texts = zip(*(line.split("|") for line in script), strict=True)
    texts = [text.replace("…", "Row " * 400 + "on") for text in texts]
    assert speakers_of(prose(*texts)) == [Speaker(n, "Harbour") if n else None for n in names]


def test_namesakes_in_other_works_stay_apart():
    tagged = LONG_SPEECH + " said Ada."
    corpus = prose(
        *("Hoist it.", tagged, tagged),
        speakers=[Speaker("Ada", "Play"), None, None],
        places=[Place("Play"), Place("Novel"), Place("Sequel")],
    )
    assert speakers_of(corpus) == [Speaker("Ada", work) for work in ("Play", "Novel", "Sequel")]
    assert corpus.speaker_ids.tolist() == [0, 1, 1]
