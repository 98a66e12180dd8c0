import pytest

from tui_markov import Model


@pytest.fixture(scope="module")
def model():
    return Model.from_text(
        "a cat sat on the mat\nthe cat sat on the mat\non the rug", format="lines"
    )


def counts(prediction):
    return {each.token: each.count for each in prediction.candidates}


def test_it_counts_and_names_the_context_that_it_backed_off_to(model):
    found = model.predict("robots on the", order=3)
    assert counts(found) == {"mat": 2, "rug": 1}
    assert [rung[1:] for rung in found.ladder[:2]] == [
        ("robots on the", 0, False),
        ("on the", 3, True),
    ]
    assert found.backed_off and not model.predict("the", order=3).backed_off


def test_a_roll_lands_on_each_token_for_its_share(model):
    found = model.predict("on the")
    assert [found.at(roll).token for roll in (0, 0.66, 0.67, 0.999)] == ["mat", "mat", "rug", "rug"]
    assert model.predict("on the", top_k=1).at(0.999).token == "mat"
    assert model.predict("on the", smoothing="kneser-ney").at(1 - 1e-12).id >= 0
    assert model.predict("on the", ban=["mat", "the rug"]).at(0.5) is None


def test_a_drawn_end_starts_a_passage(model):
    end = model.predict("the rug").at(0)
    assert counts(model.predict("the rug", [end], order=1)) == {"a": 1, "the": 1, "on": 1}
