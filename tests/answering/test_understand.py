import re
import tomllib
from pathlib import Path

import pytest

from tui_markov import Model, answering
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.answering.understand import understand

FOLDER = Path(answering.__file__).parent


@pytest.fixture(scope="module")
def prepared():
    text = "I am weary, and you must rest. The dog is in the house. Give me the pie."
    return PreparedCorpus.of(Model.from_text(text)._index())


@pytest.mark.parametrize(
    ("prompt", "act", "keywords"),
    [
        ("Hiya!", "greeting", ""),
        ("hows it going", "how-are-you", ""),
        ("Hello, where is the dog?", "where", "dog"),
        ("do u like pie", "do-you-like", "pie"),
        ("Are you a robot?", "are-you", "robot"),
        ("Should I sell the house?", "should-i", "house sell"),
        ("What should I cook?", "advice", "cook"),
        ("What is a house?", "definition", "house"),
        ("My boiler broke down", "complaint", "boiler broke"),
        ("I am not happy", "complaint", "happy"),
        ("I'm exhausted", "tiredness", "exhausted"),
        ("We won!", "good-news", "won"),
        ("You are a clown", "insult", "clown"),
        ("You look lovely", "compliment", "lovely"),
        ("Draw me a dog", "order", "dog draw"),
        ("nope", "denial", ""),
        ("why?", "why", ""),
        ("Pie is underrated", "remark", "pie underrated"),
    ],
)
def test_acts_and_keywords(prepared, prompt, act, keywords):
    meaning = understand(prepared, prompt)
    assert meaning.act.name == act
    assert sorted(keyword.word for keyword in meaning.keywords) == keywords.split()


def test_a_keyword_has_stand_ins_and_responses(prepared):
    (tired,) = understand(prepared, "I am tired").keywords
    weary, rest, dog = prepared.index.lexicon.find(["weary", "rest", "dog"])
    assert 1 > tired.closeness[weary] > tired.closeness[rest] > 0.3 > tired.closeness[dog]


def test_the_tables_name_only_acts_and_moves_that_exist():
    tables = tomllib.loads((FOLDER / "acts.toml").read_text(encoding="utf-8"))
    frames = tomllib.loads((FOLDER / "frames.toml").read_text(encoding="utf-8"))
    named = [f"{act.get('best', '')} {act.get('fair', '')}" for act in tables["acts"].values()]
    named += [f"{move} {following}" for move, following in tables["then"].items()]
    assert set(" ".join(named).split()) <= tables["moves"].keys()
    assert len(tables["moves"]) <= 64, "a move is one bit of 64"
    assert {act for frame in frames.values() for act in frame["acts"].split()} <= {*tables["acts"]}
    assert all(re.compile(act["pattern"]) for act in tables["acts"].values())


def test_the_tables_of_related_words_are_under_5_mb():
    assert sum((FOLDER / name).stat().st_size for name in ("vectors.table", "related.txt")) < 5e6
