"""What is freed without the garbage collector, and what blends share."""

import gc
import weakref

import pytest

from tui_markov import Chat, Model
from tui_markov.answering.prepared import PreparedCorpus
from tui_markov.index.suffix_array import SuffixArray

LINES = ["Ana: I love the rain.", "Ben: do you love the sun?", "Ana: I am sorry for your dog."] * 3
CHAT = "\n".join(f"1/4/23, 7:02 PM - {line}" for line in LINES)
PROSE = "Love is a slow fire. The night is long. I love the night. " * 3
CODE = "def love():\n    return 1\n" * 5
KN = {"smoothing": "kneser-ney"}


@pytest.fixture(autouse=True)
def no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.fixture
def sorts(monkeypatch):
    """A weak reference to the sorted positions of each index that is built."""
    built, build = [], SuffixArray.build

    def noting(*arguments):
        contexts = build(*arguments)
        built.append(weakref.ref(contexts.positions))
        return contexts

    monkeypatch.setattr(SuffixArray, "build", noting)
    return built


def inspect(reply):
    token = reply[0]
    return token.facts(), reply.branch(0, token.candidates()[0])[0], reply.extended()[:2]


USES = {
    "answer": lambda model: inspect(model.say("I lost my dog", seed=1)),
    "drawn answer": lambda model: inspect(model.say("Do you like rain?", top_k=2, seed=1)),
    "continuation": lambda model: inspect(model.say("I love", mode="continue", max_copy=2, seed=1)),
    "half-read text": lambda model: model.say(sentences=0, max_tokens=10**6, ban="sun")[5],
    "long text": lambda model: model.say(sentences=0, max_tokens=5000, max_copy=0, top_p=0.9).text,
    "voice": lambda model: inspect(model.say("rain?", voice="Ana", seed=1)),
    "blend": lambda model: inspect(Model.blend({model: 1, Model.from_text(PROSE): 2}).say("rain?")),
    "Kneser-Ney": lambda model: (inspect(model.say("I", top_k=3, **KN)), model.score("I love")),
    "characters": lambda model: inspect(model.say("rain?", tokens="char", seed=1)),
    "tables": lambda model: (model.table(), model.next_tokens("I"), model.complete("I l")),
    "many": lambda model: (model.sentences(3), next(model.say_many("rain?", 3))),
    "spares": lambda model: [model.sentences(1, order=1) for _ in range(3)],
    "limits": lambda model: model.say("I", mode="continue", contains="rain", max_chars=200),
    "chat": lambda model: Chat(model).say("hello"),
    "restored": lambda model: inspect(model.restore(model.say("rain?", seed=1).record())),
}


@pytest.mark.parametrize("use", USES)
def test_dropping_a_model_and_its_replies_frees_its_indexes(sorts, use):
    model = Model.from_text(CHAT)
    results = USES[use](model)
    watched = [
        weakref.ref(model._index()),
        weakref.ref(PreparedCorpus.of(model._index()).words),
        *sorts,
    ]
    del model, results
    assert [reference() for reference in watched] == [None] * len(watched)


def test_a_hundred_changes_of_settings_keep_only_a_few_predictors():
    model, predictors = Model.from_text(CHAT), weakref.WeakSet()
    for n in range(100):
        settings = {"order": n % 9, "temperature": 0.5 + n / 100, **(KN if n % 2 else {})}
        predictors.add(model.say("I", mode="continue", max_tokens=3, **settings)._predictor)
    assert 0 < len(predictors) <= 4


def test_a_new_weight_reuses_the_index_and_the_answering_tables(sorts):
    chat, prose = Model.from_text(CHAT), Model.from_text(PROSE)
    blend = Model.blend({chat: 1, prose: 2})
    words = PreparedCorpus.of(blend._index()).words
    for weight in range(3, 6):
        blend = Model.blend({chat: 1, prose: weight})
        assert PreparedCorpus.of(blend._index()).words is words
    assert len(sorts) == 3
    del blend
    assert sorts[2]() is None


@pytest.mark.parametrize("weights", [(1, 9, 1), (9, 1, 1), (1, 1, 9)])
def test_a_reweighted_blend_says_what_a_new_one_says(sorts, weights):
    def parts():
        code = Model.from_text(CODE, format="code", tokens="word")
        return Model.from_text(CHAT), Model.from_text(PROSE), code

    def said(blend):
        prompts = "What is love?", "I love the", ""
        return blend.corpus.kind, [blend.say(prompt, seed=1).facts() for prompt in prompts]

    shared = parts()
    earlier = Model.blend(dict(zip(shared, (1, 2, 1), strict=True)))
    before = said(earlier)
    reweighted = said(Model.blend(dict(zip(shared, weights, strict=True))))
    assert len(sorts) == 4
    assert reweighted == said(Model.blend(dict(zip(parts(), weights, strict=True))))
    assert said(earlier) == before


def test_parts_given_by_name_are_reused_until_they_change(tmp_path, home):
    one, other = tmp_path / "one.txt", tmp_path / "other.txt"
    one.write_text("x a. Call me on 07700 900123.")
    other.write_text("x b.")
    earlier = Model.blend({one: 1, other: 1})
    assert Model.blend({one: 3, other: 1})._index() is earlier._index()
    assert len([*home.glob("cache/*/*")]) == 2, "a blend is never saved"
    with_secrets = Model.blend({one: 1, other: 1}, keep_secrets=True)
    assert ["07700" in blend.table(order=1) for blend in (earlier, with_secrets)] == [False, True]
    other.write_text("x new.")
    assert "new." in Model.blend({one: 1, other: 1}).next_tokens("x")
