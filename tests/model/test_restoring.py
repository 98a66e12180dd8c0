"""A saved reply after its corpus has changed."""

import json

import pytest

from tui_markov import Model, library
from tui_markov.library import forgetting
from tui_markov.reading import read_text

LINES = [f"{('Ana', 'Ben')[n % 2]}: the {'big ' * (n % 3)}cat saw bird {n} go" for n in range(12)]
LONG = {"mode": "continue", "sentences": 0, "max_tokens": 120, "max_copy": 0, "seed": 1}


def chat(lines):
    return read_text("\n".join(f"1/4/23, 7:02 PM - {line}" for line in lines))


def saved(reply):
    return json.loads(json.dumps(reply.record()))


def assert_same_sources(restored, reply):
    def sources(reply):
        return [(token.text, token.passage(), token.source.speaker) for token in reply]

    assert sources(restored) == sources(reply)
    for old, new in zip(reply, restored, strict=True):
        assert old.context.endswith(new.context)
        assert any(each.drawn for each in new.candidates()) and new.surprise >= 0


@pytest.mark.parametrize("settings", [{}, {"tokens": "char"}, {"smoothing": "kneser-ney"}])
def test_after_learning_even_if_the_first_release_saved_it(settings):
    model = Model.from_text(LINES)
    reply = model.say("THE CAT", **LONG | {"max_tokens": 30}, **settings)
    model.learn("THE CAT has another spelling now")
    record = saved(reply)
    assert_same_sources(model.restore(record), reply)
    del record["passages"]
    assert_same_sources(model.restore(record), reply)


@pytest.mark.parametrize("settings", [{}, {"order": 9}, {"tokens": "symbol"}])
def test_after_an_append_that_inserts_messages_and_moves_what_was_learned(settings):
    library.store("family", chat(LINES[1:]))
    library.learn("family", "the cat saw nothing", "Cy")
    reply = Model.open("family").say(**LONG, **settings)
    assert library.append("family", chat([*LINES[:6], "Cy: a late one", *LINES[6:]]))[1] == 2
    model = Model.open("family")
    assert_same_sources(model.restore(saved(reply)), reply)
    assert model.restore(saved(reply) | {"passages": []}) is None


def test_a_context_that_a_new_message_splits_stops_at_the_boundary():
    reply = Model.from_text(["a b", "c d"]).say("a", **LONG | {"max_tokens": 4})
    restored = Model.from_text(["a b", "x", "c d"]).restore(saved(reply))
    assert [token.context for token in reply][2:] == ["b \n", "\n c"]
    assert [token.context for token in restored][2:] == ["\n", "\n c"]


def test_a_blend_after_its_first_part_has_learned():
    first, second = Model.from_text(LINES[:3]), Model.from_text(LINES[3:5])
    second.learn("the cat saw nothing")
    reply = Model.blend({first: 1, second: 1}).say(**LONG)
    first.learn("one more thing")
    assert "nothing" in reply.text
    assert_same_sources(Model.blend({first: 1, second: 1}).restore(saved(reply)), reply)


@pytest.mark.parametrize(
    "change",
    [
        lambda: library.forget(forgetting.by_phrase("family", "bird 4").selection),
        lambda: library.store("family", chat(s.replace("4", "5") for s in LINES), replace=True),
        lambda: library.store("family", chat(f"X{s}" for s in LINES[::-1]), replace=True),
    ],
)
def test_a_reply_whose_source_has_gone_is_not_restored(change):
    library.store("family", chat(LINES))
    reply = Model.open("family").say("bird 4", **LONG | {"max_tokens": 1})
    change()
    assert Model.open("family").restore(saved(reply)) is None


def test_a_reply_from_a_message_that_was_undone_is_not_restored():
    library.store("family", chat(LINES))
    library.learn("family", "a quokka smiles")
    reply = Model.open("family").say("quokka", **LONG | {"max_tokens": 1})
    library.unlearn("family")
    library.learn("family", "a quokka frowns")
    assert Model.open("family").restore(saved(reply)) is None
