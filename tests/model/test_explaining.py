import json

import pytest

from tui_markov import Model

CASES = [
    {"mode": mode, "tokens": tokens, **more}
    for mode in ("reply", "continue")
    for tokens in ("word", "symbol", "char")
    for more in ({}, {"order": 0}, {"order": 9, "max_copy": 5}, {"top_k": 2}, {"voice": "Citizen"})
]


@pytest.mark.parametrize("settings", CASES, ids=str)
def test_every_token_stands_in_its_excerpt_after_its_context(big_brother, settings):
    reply = big_brother.say("The chocolate", seed=1, max_tokens=60, **settings)
    assert reply.lead + "".join(token.text for token in reply) == reply.text
    passages = "\n".join(passage.text for passage in big_brother.corpus)
    for token in reply:
        source = token.source
        assert token.text.strip().lower().rstrip(".") in source.excerpt.lower()
        assert source.excerpt[slice(*source.token_span)].strip() == token.word.strip()
        assert all(part in passages for part in source.excerpt.split("\n") if part[-1:] != ":")
        if "\n" not in token.context:
            assert source.excerpt[slice(*source.context_span)] == token.context
        assert source.excerpt in token.wider_source().excerpt
        assert token.probability > 0
        assert token.surprise >= 0
        assert [candidate.drawn for candidate in token.candidates(3)].count(True) == 1


def test_an_answer_is_a_path_through_the_counts(big_brother):
    tables = [big_brother.table(order=order) for order in range(3)]
    for prompt in ("What about the ration?", "Do you like cats?", "I lost my bicycle", "hello"):
        for seed in range(5):
            tokens = list(big_brother.say(prompt, seed=seed))
            for n, token in enumerate(tokens):
                counts = tables[token.order][" ".join(t.word for t in tokens[n - token.order : n])]
                assert token.probability == pytest.approx(counts[token.word] / sum(counts.values()))
                assert token.order == 2 or token.chosen or tokens[n - 1].chosen


def test_a_source_names_its_place(shakespeare):
    token = shakespeare.say("Alas, poor Yorick!", mode="continue", seed=1)[0]
    assert token.source[:3] == ("Hamlet", "Act V, Scene I", "Hamlet")


@pytest.mark.parametrize("prompt", ["What is love?", "It was a"])
def test_a_reply_comes_back_from_its_record(big_brother, prompt):
    reply = big_brother.say(prompt, seed=1, temperature=0.7)
    record = json.loads(json.dumps(reply.record()))
    assert json.dumps(big_brother.restore(record).facts()) == json.dumps(reply.facts())
    assert Model.from_text("Another text.").restore(record) is None


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
@pytest.mark.parametrize("prompt", ["What is love?", "It was a"])
def test_cutting_branching_and_extending_keep_what_came_before(big_brother, prompt, smoothing):
    reply = big_brother.say(prompt, seed=1, smoothing=smoothing)
    number = next(n for n, token in enumerate(reply) if n and len(token.candidates(2)) > 1)
    kept = reply.cut(number).text
    other = next(candidate for candidate in reply[number].candidates(3) if not candidate.drawn)
    branch = reply.branch(number, other)
    assert reply.text.startswith(kept)
    assert branch.text.startswith(kept)
    assert branch[number].word == other.token
    assert branch[number].probability == pytest.approx(other.after)
    assert reply.extended().text.startswith(reply.text)
    assert len(reply.extended()) > len(reply)


def test_ghost_text_finishes_the_word_and_goes_on():
    model = Model.from_text("The cat sat on the mat. The cat sat on a hat. The dog ran.")
    assert model.complete("The c").startswith("at sat")
    assert model.complete("the dog ") == "ran."
    assert model.complete("The dog ran.") == model.complete("xyzzy") == model.complete("") == ""


@pytest.mark.parametrize("text", ["hi", "猫が好きです。", "Feed the kitten. Walk to the harbour."])
def test_any_corpus_suggests_prompts_that_it_can_answer(text):
    model = Model.from_text(text)
    assert model.prompts
    assert all(model.say(prompt).text for prompt in model.prompts)


def test_a_reply_that_0_1_0_saved_can_be_inspected():
    text = '"The mill is old," said the miller. The boy went to the mill and the river. '
    model = Model.from_text(text + "The river is slow and the mill is shut.")
    settings = {"mode": "auto", "tokens": "word", "order": 2, "temperature": 1.0, "top_k": 0}
    settings |= {"top_p": 1.0, "smoothing": "backoff", "sentences": 1, "max_tokens": None}
    settings |= {"max_copy": 15, "voice": None, "seed": 0, "speed": 30.0}
    steps = [[17, 1, 1, 1, 1, -6, -2, 1, 1, -8], [0, *[1] * 9], [7, *[1] * 9]]
    record = {"prompt": "river?", "mode": "reply", "settings": settings, "speaker": "text"}
    record |= {"keywords": ["river"], "candidates": 6901, "quoted": False, "mended": {}}
    reply = model.restore(record | {"steps": steps, "fingerprint": "059481c3-27"})
    assert reply.text == "The river is slow and the mill and the miller."
    assert (reply[0].backwards, reply.reasons, reply.facts()["keywords"]) == (True, (), ("river",))
