from textwrap import fill

import pytest

from tui_markov.corpus import Role
from tui_markov.errors import CorpusError
from tui_markov.reading import read_text

FIRST = (
    "The ferry left at dawn with nobody aboard but the cook, who had overslept in the galley, and "
    "a crate of hens that Mrs Pell was sending to her sister. It was noon before anyone noticed."
)
SECOND = (
    "By then the wind had turned, and the harbour master, a patient man, walked out along the wall "
    "with his glass and waited for the tide to bring it back again, as it always had done."
)
VERSE = "The tide goes out, the tide comes in,\nThe gulls go round the mast;\nAnd all is past."
NAMES = [f"{first}{last}" for first in "bdfghklmnp" for last in ("ara", "eno", "ia", "ul", "or")]


@pytest.mark.parametrize(
    "text", ["hello", "Hello, World! Hello, Joe!", "Note: one, two", "Chapter 1", "# one", "***"]
)
def test_one_short_line_is_one_passage_unchanged(text):
    corpus = read_text(text)
    assert (corpus.kind, [(p.text, p.role) for p in corpus]) == ("prose", [(text, Role.TEXT)])


@pytest.mark.parametrize("width", [40, 60, 72, 100])
@pytest.mark.parametrize(("between", "indent"), [("\n\n", ""), ("\n\n", "  "), ("\n", "    ")])
def test_wrapped_prose_is_unwrapped(width, between, indent, texts):
    paragraphs = [fill(text, width, initial_indent=indent) for text in (FIRST, SECOND)]
    assert texts(between.join(paragraphs)) == [FIRST, SECOND]


def test_a_paragraph_a_line(read):
    corpus = read(f"{FIRST} {SECOND}\n{SECOND} {FIRST}\n")
    assert (corpus.kind, len(corpus)) == ("prose", 2)


def test_verse_keeps_its_lines(texts):
    assert texts(f"{fill(FIRST)}\n\n{VERSE}\n\n{fill(SECOND)}") == [FIRST, VERSE, SECOND]
    assert texts(VERSE) == [VERSE]
    assert texts(f"{VERSE}\n\n{VERSE}") == [VERSE, VERSE]


def test_japanese_unwraps_with_no_space(texts):
    text = "今日は朝から雨が降っていたので、私は駅まで歩かずにバスに乗ることにしました。" * 3
    assert texts(fill(text, 25)) == [text]


def test_a_hyphen_at_the_margin_joins_with_no_space(texts):
    text = "It had been raining since the morning, and the well-known ferry was late once again."
    assert texts(fill(text, 51)) == [text]


@pytest.mark.parametrize(
    "text",
    [
        f"Note: {FIRST}\n\n{SECOND}\n\nNote: {SECOND}\n\nWarning: hens.",
        f"Dear Sir:\n\n{FIRST}\n\n{SECOND}\n\nPS: hens.",
        "First, we ate, and then we left.\nThen, at last, we slept.\nWell, that was all, I think.",
        "Text, like water, finds its level.\nName, rank, and number.",
        "apple: a fruit\npear: another\nfig: a third\nplum: a fourth\nkale: none",
        '["Hello," she said.] Nobody answered.',
        "<s> the cat sat </s>\n<s> the dog ran </s>",
        "import duties rose\nreturn to sender;\nclass of 1999\n#blessed",
    ],
)
def test_ordinary_text_is_not_taken_for_another_format(text, read):
    corpus = read(text)
    assert corpus.format in ("text", "lines")
    assert corpus.words == len(text.split())


def test_headings_give_the_section(read):
    corpus = read(f"PART ONE\n\nChapter 1\n\n{FIRST}\n\n\nNO HENS\n\nCHAPTER II. THE TIDE\n\nEnd.")
    assert [(p.role, p.place.section) for p in corpus] == [
        (Role.HEADING, "Part One"),
        (Role.HEADING, "Part One, Chapter 1"),
        (Role.TEXT, "Part One, Chapter 1"),
        (Role.TEXT, "Part One, Chapter 1"),
        (Role.HEADING, "Part One, Chapter II. The Tide"),
        (Role.TEXT, "Part One, Chapter II. The Tide"),
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_table_of_contents_goes(between, texts):
    table = between.join(["I. The Ferry", "II. The Hens", "III. The Tide"])
    book = f"Contents\n\n{table}\n\nCHAPTER I\n\n{fill(FIRST)}"
    assert texts(book) == ["CHAPTER I", FIRST]


def test_lines_changes_nothing_else():
    text = " <s> a  b <unk>\r\n\n\tANA: see https://example.com\x1b\nACT I\n* * *"
    assert [p.text for p in read_text(text, format="lines")] == [
        "<s> a  b <unk>",
        "ANA: see https://example.com",
        "ACT I",
        "* * *",
    ]


def test_a_long_list_loses_no_line():
    lines = [f"line {number}" for number in range(60_000)]
    assert [p.text for p in read_text("\n".join(lines), format="lines")] == lines


def test_a_stray_blank_line_does_not_make_stanzas(texts):
    assert texts("up for lunch\nnot today\n\nsoup then\nok") == [
        "up for lunch",
        "not today",
        "soup then",
        "ok",
    ]


def test_names():
    assert read_text("Mary Jane\nJo\nAnne-Marie\nO'Neil\nSan José").kind == "names"
    assert read_text("今日は晴れ\n明日は雨です\n猫が好きです\n犬も好き\n魚が泳ぐ").kind == "lines"
    assert read_text("\n".join(NAMES[:8])).kind == "names"
    assert read_text("\n\n".join(NAMES)).kind == "names"
    assert read_text("\n".join(NAMES), format="lines").kind == "names"
    assert read_text("\n".join(NAMES[:49]), format="lines").kind == "lines"
    assert read_text("\n".join(f"{name} is here" for name in NAMES)).kind == "lines"


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("*** START OF THE PROJECT GUTENBERG EBOOK HENS ***", "*** END OF THE PROJECT GUTENBERG"),
        (
            "***START OF THIS PROJECT GUTENBERG EBOOK THE\nHENS***",
            "End of Project Gutenberg's Hens",
        ),
    ],
)
def test_a_gutenberg_book_loses_its_boilerplate(start, end, read):
    corpus = read(
        f"The Project Gutenberg eBook\n\nTitle: The Hens\nof Pell\n\nAuthor: Nobody\n\n{start}\n\n"
        "Produced by Some Volunteers\n\n\n\nTranscriber's Note\n\nSpelling is kept.\n\n\n\n"
        f"{fill(FIRST.replace('cook', '_cook_'))}\n\n[Illustration: A hen,\nasleep]\n\n"
        f"   *   *   *\n\n{fill(SECOND)}[1]\n\n{end}\n\nThe licence.".replace("\n", "\r\n")
    )
    assert (corpus.title, [p.text for p in corpus]) == ("The Hens of Pell", [FIRST, SECOND])


def test_a_book_from_gutenberg_australia(texts):
    book = (
        "Project Gutenberg Australia\n\nTitle: Hens\n\nTo contact Project Gutenberg of Australia go"
        f" to its site\n\nTitle: Hens\nAuthor: Nobody\n\n{FIRST}\n\n\nProject Gutenberg Australia\n"
    )
    assert texts(book) == [FIRST]


def test_a_wikipedia_extract(texts):
    extract = (
        "Hens lay \n  \n    \n      n\n    \n    {\\displaystyle n}\n  \n eggs.\nThey peck.\n\n\n"
        "== Diet ==\nCorn.\n\n\n== References ==\nA book.\n\n\n=== More ===\nAnother."
    )
    assert texts(extract) == ["Hens lay n eggs.", "They peck.", "Diet", "Corn."]


def test_gutenberg_books_one_after_another(read):
    book = (
        "Title: {}\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n\n{}\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK ***\nThe licence.\n"
    )
    corpus = read(book.format("Hens", FIRST) + book.format("Tides", SECOND))
    assert [(p.place.work, p.text) for p in corpus] == [("Hens", FIRST), ("Tides", SECOND)]


def test_poems_after_a_table_of_contents_are_kept(texts):
    book = f"CONTENTS\n\nTides\nGulls\nMasts\n\n{VERSE}\n\n{VERSE}\n\n\n\n{FIRST}"
    assert texts(book) == [VERSE, VERSE, FIRST]


def test_no_break_spaces_and_one_overlong_line_change_nothing(texts):
    wrapped = f"{fill(FIRST)}\n\n{fill(SECOND)}".replace("the cook", "the\xa0cook")
    longer = "patient and very long-suffering old"
    assert texts(wrapped.replace("patient", longer)) == [FIRST, SECOND.replace("patient", longer)]


@pytest.mark.parametrize("text", [b"hens", ["hens", "gulls"]])
def test_text_must_be_a_string(text):
    with pytest.raises(TypeError, match="one str"):
        read_text(text)


def test_a_book_with_nothing_left_is_refused():
    with pytest.raises(CorpusError, match="holds no text"):
        read_text("_", format="gutenberg")


def test_lyrics_lose_their_section_tags(texts):
    song = (
        "[Verse 1]\nRow, little kettle,\nrow to the [bridge],\n\n(Chorus x2)\nThe lights are low,"
    )
    assert texts(song) == ["Row, little kettle,\nrow to the [bridge],", "The lights are low,"]
