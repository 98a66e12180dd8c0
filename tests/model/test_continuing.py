import random
import re

import pytest

from tui_markov import Model


def test_a_heading_continues_into_a_scene(shakespeare):
    reply = shakespeare.say("ACT IV", seed=1)
    assert reply.mode == "continue"
    assert re.match(r"ACT IV\n\n(SCENE|PROLOGUE|\[)", reply.text)
    assert re.search(r"\n\n[A-Z][A-Z ]+:\n[A-Z']", reply.text)


def test_verse_keeps_its_lines(shakespeare):
    text = shakespeare.say("Friends, Romans,", seed=1, max_copy=0, order=8).text
    assert text.startswith("Friends, Romans, countrymen, lend me your ears;\nI come to bury")


def test_code_continues_indented(built_in):
    reply = built_in("python").say("def ", seed=1)
    assert reply.text.startswith("def ")
    assert "\n    " in reply.text
    assert 8 <= len([line for line in reply.text.splitlines() if line.strip()]) <= 25


@pytest.mark.parametrize("seed", range(5))
def test_a_continuation_is_about_80_words_and_ends_a_sentence(big_brother, seed):
    reply = big_brother.say("It was a", seed=seed)
    assert 68 <= len(reply.text.split()) <= 140
    assert reply.text[-1] in ".!?"
    assert not reply.quoted


@pytest.mark.parametrize(
    ("prompt", "mode"),
    [
        *((p, "reply") for p in ("hello", "thanks", "I love you", "what is love", "Big Brother")),
        *(
            (p, "reply")
            for p in ("Hamlet", "tell me more", "who are you", "It was.", "xyzzy", "🙂")
        ),
        *(
            (p, "continue")
            for p in ("It was a", "It was", "To be, or not", "act iv", "Hello...", "")
        ),
        ("Once upon a time", "continue"),
        *((p, "reply") for p in ("no", "shut up", "why", "what should I do")),
        ("The spaceship landed on the", "continue"),
    ],
)
def test_auto_continues_only_what_is_unfinished(shakespeare, prompt, mode):
    assert shakespeare.say(prompt, seed=1).mode == mode


@pytest.mark.parametrize(
    "prompt", ["TO BE, OR NOT", "to be, or not", "To be, or not ", "To be, or not…"]
)
def test_the_prompt_stays_as_typed_and_its_case_is_forgiven(shakespeare, prompt):
    reply = shakespeare.say(prompt, mode="continue", order=4, seed=1)
    assert reply.text.startswith(f"{prompt.rstrip()} to be")
    assert reply[0].order == 4


def test_curly_and_straight_apostrophes_are_the_same():
    assert Model.from_text("I can't go. We can stay.").next_tokens("can’t", order=1) == {"go.": 1}
    assert Model.from_text("I can’t go. We can stay.").next_tokens("can't", order=1) == {"go.": 1}


@pytest.mark.parametrize("mode", ["continue", "reply"])
@pytest.mark.parametrize("count", [1, 2, 8])
def test_sentences_is_how_many_there_are(big_brother, mode, count):
    text = big_brother.say("The ration", mode=mode, sentences=count, seed=3).text
    text = re.sub(r"(?m)^CHAPTER.*", "", text)
    assert len(re.findall(r"[.!?](?!\S)", text)) == count


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
@pytest.mark.parametrize("mode", ["continue", "reply"])
@pytest.mark.parametrize("most", [1, 7, 300])
def test_max_tokens_is_never_passed(big_brother, smoothing, mode, most):
    settings = {"mode": mode, "max_tokens": most, "seed": 1, "smoothing": smoothing}
    assert 1 <= len(big_brother.say("The ration", **settings)) <= most
    assert len(big_brother.say("The ration", sentences=0, **settings)) == most


@pytest.mark.parametrize(("tokens", "order"), [("word", 32), ("symbol", 32), ("char", 32)])
def test_the_guard_leaves_a_quotation(big_brother, longest_run, tokens, order):
    settings = {"tokens": tokens, "order": order, "sentences": 0, "seed": 2, "mode": "continue"}
    settings["max_tokens"] = {"word": 200, "symbol": 450, "char": 1100}[tokens]
    guarded, free = (big_brother.say("I", max_copy=n, **settings) for n in (6, 0))
    assert longest_run(big_brother, free.text) > 20
    assert longest_run(big_brother, guarded.text) <= 9
    assert any(token.guarded for token in guarded)
    assert not any(token.guarded for token in free)


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
def test_max_copy_holds_or_the_reply_is_marked(big_brother, longest_run, smoothing):
    settings = {"mode": "continue", "max_copy": 5, "smoothing": smoothing}
    replies = [big_brother.say("The", seed=seed, **settings) for seed in range(20)]
    over = [reply for reply in replies if longest_run(big_brother, reply.text[4:]) > 5]
    assert len(over) <= 2
    assert all(reply.quoted for reply in over)


def test_the_guard_turns_back_from_a_copy_that_has_no_way_out():
    model = Model.from_text("a b c d e f g h\nx b y", format="lines")
    settings = {"mode": "continue", "max_copy": 4, "sentences": 1, "temperature": 0}
    assert model.say("a", **settings).text == "a b y"


@pytest.mark.parametrize(("tokens", "start"), [("word", "the the the"), ("char", "eeee")])
@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
def test_no_context_and_no_chance_still_prints_something(tokens, start, smoothing):
    model = Model.from_text("the bee\nthe\nsee the\na b c d", format="lines")
    settings = {"order": 0, "temperature": 0, "tokens": tokens, "smoothing": smoothing}
    assert model.say(**settings).text.startswith(start)


def test_a_guard_that_keeps_turning_back_still_gets_on():
    rng = random.Random(1)
    words = [["elephant", "crocodile"], ["remembers", "discovers"], ["everything.", "something."]]
    model = Model.from_text(" ".join(rng.choice(w) for _ in range(60) for w in words))
    settings = {"tokens": "char", "order": 8, "sentences": 0, "max_copy": 2, "max_tokens": 200}
    reply = model.say(seed=1, **settings)
    assert (len(reply), reply.quoted) == (200, True)


def test_the_guard_gives_way_where_only_a_random_word_would_escape():
    text = " ".join(f"w{n}" for n in range(40))
    reply = Model.from_text(text).say("w0", mode="continue", max_copy=5, sentences=1)
    assert reply.text == text
    assert reply.quoted


@pytest.mark.parametrize("tokens", ["word", "char"])
def test_one_repeated_word_is_no_trap(tokens):
    model = Model.from_text("spam " * 20_000, tokens=tokens)
    for prompt in ("", "spam", "What is spam?"):
        assert "spam spam" in model.say(prompt, order=32, seed=1).text
    assert model.sentences(5) == []


def test_a_text_that_is_one_endless_word_gets_a_reply_of_ordinary_length():
    digits = "".join(random.Random(1).choices("0123456789", k=20_000))
    model = Model.from_text(digits, tokens="char")
    assert 0 < len(model.say("314", mode="continue", seed=1)) < 3000
    assert 0 < len(model.say("Which digit?", seed=1)) < 3000


def test_a_huge_reply_is_not_generated_until_it_is_read(big_brother):
    reply = big_brother.say(sentences=0, max_tokens=10_000_000, seed=1)
    assert reply[30].text == reply.cut(31)[-1].text
    assert sum(map(len, reply._generated._blocks)) < 100
