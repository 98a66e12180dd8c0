from itertools import product

import pytest

from tui_markov import MarkovError, Model

LISTED = ["".join(parts) for parts in product(["Ma", "Li", "Ro"], "rnl", ["a", "ina", "ona", "o"])]


@pytest.fixture(scope="module")
def model():
    return Model.from_text("\n".join(LISTED[::2] + LISTED[1::6]))


@pytest.mark.parametrize(("prompt", "start"), [("give me ten names", ""), ("ma", "Ma"), ("", "")])
def test_a_list_of_new_names_is_one_reply_whose_letters_are_explained(model, prompt, start):
    reply = model.names(prompt, 3, (), seed=1, order=2)
    names = reply.text.split("\n")
    assert len(set(names)) == 3 and not set(names) & set(model.corpus.texts())
    assert all(name.startswith(start) and name.isalpha() for name in names)
    assert all(token.probability > 0 for token in reply)
    assert model.restore(reply.record()).text == reply.text
    assert not set(model.names(prompt, 3, names, seed=1, order=2).text.split("\n")) & set(names)


def test_a_request_is_not_continued_as_a_name(model):
    assert model.say("give me ten names", seed=1).text.isalpha()
    assert model.say("give me", mode="continue", seed=1).text.startswith("give me")


def test_a_start_with_a_letter_that_the_list_lacks(model):
    with pytest.raises(MarkovError, match="No name can start with 'Q'"):
        model.names("Q", 3, ())
