import json

import pytest

from tui_markov.errors import CorpusError

RAIN, SOON = "Rain again and the ferry is late.", "She said soon an hour ago."
POSTS = [("Ana", RAIN), ("Ben", SOON)]
RECORDS = [{"id": 1, "user": {"name": name}, "text": text} for name, text in POSTS]


@pytest.mark.parametrize(
    "table",
    [
        f"author,text\nAna,{RAIN}\nBen,{SOON}",
        f"AUTHOR\tTEXT\nAna\t{RAIN}\nBen\t{SOON}",
        f"sep=;\nAuthor;Text\nAna;{RAIN}\n;\nBen;{SOON}",
        f'Author, Text\nAna, "{RAIN}"\nBen, "{SOON}"',
        f"Text|User name|Likes\n{RAIN}|Ana|1\n{SOON}|Ben|2",
        f"Posts\nMay, 23\n\nid,author,text\n1,Ana,{RAIN}\nid,author,text\n2,Ben,{SOON}\nTotal,2",
        f"author_id,sender,what,when\n1,Ana,{RAIN},2023-01-04 7:01\n2,Ben,{SOON},2023-01-04 7:02",
        f",author,text,,\n,Ana,{RAIN},,\n,Ben,{SOON},,",
    ],
)
def test_csv_finds_the_text_and_the_speaker(table, said):
    assert said(table, "posts.csv") == POSTS


@pytest.mark.parametrize(
    "table",
    [
        '1,"Rain, again"\n2,"Soon, she said"',
        'text\n"Rain, again"\n"Soon, she said"',
        "text\nRain, again\nSoon, she said",
        "id,text\n1,Rain, again\n2,Soon, she said",
        'id\ttext\n1\tRain, again\n2\t"Soon, she said"',
    ],
)
def test_csv_with_no_speaker(table, said):
    assert said(table, "posts.csv") == [(None, "Rain, again"), (None, "Soon, she said")]


def test_a_column_of_names(read):
    corpus = read("year,name,sex\n1990,Ada,F\n1990,Bruno,M\n1991,Cleo,F", "births.csv")
    assert (corpus.kind, [p.text for p in corpus]) == ("names", ["Ada", "Bruno", "Cleo"])


def test_an_ambiguous_table_names_its_columns(texts):
    table = f"id,question,answer\n1,{RAIN},{SOON}"
    with pytest.raises(CorpusError, match=r"question, answer.*--column"):
        texts(table, "quiz.csv")
    assert texts(table, "quiz.csv", column="Answer") == texts(table, column="3") == [SOON]
    with pytest.raises(CorpusError, match=r"no column 'reply'.*id, question, answer"):
        texts(table, "quiz.csv", column="reply")


def test_an_unclosed_quote_is_reported_and_swallows_nothing(read):
    with pytest.raises(CorpusError, match="quote"):
        read('id,text\n1,"Rain\n2,Soon\n', "posts.csv")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps({"meta": {"note": "x"}, "data": {"posts": RECORDS}}),
        json.dumps({"content": "An export", "posts": RECORDS}),
        json.dumps(dict(zip("ab", RECORDS, strict=True))),
        json.dumps([["author", "text"], *POSTS]),
        json.dumps({"author": ["Ana", "Ben"], "text": [RAIN, SOON]}),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({"messages": [{"role": name, "content": text} for name, text in POSTS]}),
    ],
)
def test_json_records_wherever_they_are(text, said):
    assert said(text, "posts.json") == said(text) == POSTS


def test_conversations_in_json_lines(said):
    line = json.dumps({"messages": [{"role": name, "content": text} for name, text in POSTS]})
    assert said(f"{line}\n{line}\n", "chats.jsonl") == POSTS * 2


def test_json_strings_and_nested_columns(texts):
    assert texts(json.dumps([RAIN, SOON])) == [RAIN, SOON]
    assert texts(json.dumps(RECORDS), column="user.name") == ["Ana", "Ben"]


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ('\n{"text": "a"}\n{"text": ', None, "not valid JSON.*line 3"),
        ("[" * 100_000, None, "nested too deeply"),
        ("[1, 2]", None, "no column of text"),
        ("[1, 2]", "telegram", "not laid out as a Telegram export"),
        ('{"guild": 1, "channel": 2, "messages": []}', None, "not laid out as a Discord export"),
    ],
    ids=range(5),
)
def test_bad_json(text, format, message, read):
    with pytest.raises(CorpusError, match=message):
        read(text, "posts.json", format=format)


def test_prose_under_a_tabbed_line_is_no_table(read):
    text = "Author\tAna\n\nThe ferry left at dawn.\n\nNobody was aboard.\n\nIt came back at noon."
    assert read(text).format == "text"


def test_a_column_by_its_number_from_python(texts):
    assert texts("question,answer\nWho is it?,The cook.\n", "quiz.csv", column=2) == ["The cook."]


@pytest.mark.parametrize(
    "value",
    [
        {"first": [RAIN], "second": [SOON], "count": 2},
        {"a": {"x": [{"text": RAIN}]}, "b": {"y": [{"text": SOON}]}},
        {"posts": [{"id": "1", "text": RAIN}], "comments": [{"id": "2", "body": SOON}]},
        {"groups": [{"Weather": [RAIN]}, {"Time": [SOON]}]},
        [{"title": "A", "songs": {"One": [{"line": RAIN}], "Two": [{"line": SOON}]}}],
        [{"title": "A", "parts": [{"lines": [RAIN]}, {"lines": [SOON]}]}],
        [{"text": RAIN, "tags": [{"text": "rain"}], "replies": [{"text": SOON}]}],
        {"menu": {"open": RAIN}, "page": {"close": SOON}},
        {"people": ["Ana", "Ben", "Cleo"], "messages": [{"text": RAIN}, {"text": SOON}]},
        [{"full_text": text, "text": "Cut…", "quoted": {"text": RAIN * 9}} for _, text in POSTS],
    ],
)
def test_json_gives_every_list_of_its_text(value, texts):
    assert texts(json.dumps(value), "a.json") == [RAIN, SOON]


def test_posts_that_have_only_a_title_are_not_lost(texts):
    posts = [{"title": RAIN, "selftext": ""}, {"title": "Late", "selftext": SOON}]
    assert texts(json.dumps(posts)) == [RAIN, f"Late\n{SOON}"]


def test_cells_are_cleaned_like_messages(texts):
    rows = [
        "Good.<br /><br />Very &amp; truly.",
        "RT @ben: not mine",
        "[Chorus]\nRow https://a.b/c",
    ]
    table = "text\n" + "".join(f'"{row}"\n' for row in rows)
    assert texts(table, "a.csv") == ["Good.\nVery & truly.", "Row"]


@pytest.mark.parametrize("name", ["names.txt", "names.csv"])
@pytest.mark.parametrize(
    "layout",
    ['"{}","{}","{}","{}","{}","{}"', "{}, {}, {}, {}, {}, {}\n", "{}; {}; {}; {}; {} and {}"],
)
def test_names_with_commas_between_them_are_a_list(layout, name, read):
    names = ["Ada", "Bruno", "Mary Jane", "Dot", "Zoë", "Finn"]
    corpus = read(layout.format(*names), name)
    assert (corpus.kind, corpus.texts()) == ("names", names)


def test_a_markovify_model_gives_its_sentences(texts):
    saved = {"state_size": 2, "chain": "[]", "parsed_sentences": [RAIN.split(), SOON.split()]}
    assert texts(json.dumps(saved), "model.json") == [RAIN, SOON]
