import json
import re

import pytest

from tui_markov import MarkovError, Model

TEXT = (
    "The cat sat. A CAT, a catalogue! The dog ran to the cat's mat. (Cat) food is good food.\n" * 3
)
TEXT += "The dog sat on the mat. Good dog. A bird ran to the dog."
SETTINGS = [
    {"mode": mode, "tokens": tokens, **more}
    for mode in ("reply", "continue")
    for tokens in ("word", "symbol", "char")
    for more in (
        {},
        {"order": 1},
        {"temperature": 0},
        {"smoothing": "kneser-ney"},
        {"sentences": 7},
    )
]


def has(text, phrase):
    return f" {phrase} " in f" {' '.join(re.findall(r'[a-z]+', text.lower()))} "


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_a_ban_holds_in_every_mode_and_tokenizer(settings):
    model = Model.from_text(TEXT)
    for seed in range(2):
        reply = model.say("Where is the", ban=["Cat", "the dog"], seed=seed, **settings)
        said = reply.text.removeprefix("Where is")
        assert len(reply)
        assert not has(said, "cat")
        assert not has(said, "the dog")


@pytest.mark.parametrize("most", range(1, 14))
def test_a_longer_word_is_allowed_but_not_cut_to_the_banned_one(most):
    model = Model.from_text("a catalogue. a catalogue. a cow.", tokens="char")
    text = model.say("a ", mode="continue", ban=["cat"], max_tokens=most, temperature=0).text
    assert not has(text, "cat")
    assert most < 9 or text.startswith("a catalogue")


def test_an_answer_about_a_banned_word_is_still_an_answer(big_brother):
    for seed in range(5):
        reply = big_brother.say("Do you like chocolate?", ban=["chocolate"], seed=seed)
        assert reply.reasons
        assert not has(reply.text, "chocolate")


def test_a_speakers_label_is_banned_too(big_brother):
    settings = {"mode": "continue", "sentences": 0, "max_tokens": 6000, "seed": 1}
    text = big_brother.say("I", ban=["citizen"], **settings).text
    assert "BIG BROTHER:" in text
    assert not has(text, "citizen")


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
def test_sentences_keep_to_the_ban(big_brother, smoothing):
    sentences = big_brother.sentences(40, ban=["the", "i am"], seed=1, smoothing=smoothing)
    assert len(sentences) == 40
    assert not any(has(text, "the") or has(text, "i am") for text in sentences)


@pytest.mark.parametrize(
    ("text", "banned"),
    [("猫が好きです。犬が好きです。", "猫"), ("I ate 🍕 today. I ate it.", "🍕")],
)
def test_a_ban_needs_no_spaces_or_letters(text, banned):
    model = Model.from_text(text)
    assert all(banned not in model.say(ban=[banned], seed=seed).text for seed in range(5))


def test_a_corpus_of_nothing_but_the_banned_word_says_nothing():
    assert Model.from_text("spam spam spam").say("hello", ban="spam", seed=1).text == ""


def test_the_counts_and_the_suggestion_leave_it_out():
    model = Model.from_text("x a\nx b\nx b\nx c", format="lines")
    assert model.next_tokens("x", ban=["b"]) == {"a": 0.5, "c": 0.5}
    assert '"b"' not in json.dumps(model.table(order=1, ban=["b"]))
    assert (model.complete("x "), model.complete("x ", ban=["b"])) == ("b", "")


def test_a_banned_candidate_cannot_be_put_in_by_hand():
    model = Model.from_text("x a\nx b", format="lines")
    reply = model.say("x", mode="continue", ban=["b"], sentences=1, seed=1)
    with pytest.raises(MarkovError, match="banned"):
        reply.branch(0, next(each for each in reply[0].candidates() if each.token == "b"))
    assert model.restore(json.loads(json.dumps(reply.record()))).settings.ban == ("b",)


@pytest.mark.parametrize("ban", [[""], [3], 3])
def test_a_ban_is_a_list_of_words(ban):
    with pytest.raises(MarkovError, match="ban must be a list of words"):
        Model.from_text(TEXT).say(ban=ban)


def test_a_text_with_many_banned_words_still_streams():
    model = Model.from_text("a cat b cat c cat d cat " * 50)
    reply = model.say(ban=["cat"], sentences=0, max_tokens=1_000_000, seed=1)
    assert not has(reply.cut(200).text, "cat")
