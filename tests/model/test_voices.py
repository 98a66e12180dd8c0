import pytest

from tui_markov import MarkovError, Model


@pytest.mark.parametrize("mode", ["reply", "continue"])
@pytest.mark.parametrize("voice", ["Hamlet", "falstaff", "Lady Macbeth"])
def test_a_voice_with_enough_lines_keeps_to_them(shakespeare, voice, mode):
    replies = [shakespeare.say("The night", voice=voice, mode=mode, seed=s) for s in range(4)]
    assert {token.source.speaker for reply in replies for token in reply} == {voice.title()}
    assert replies[0].speaker == voice.title()


def test_a_voice_with_few_lines_borrows():
    lines = ["Ana: hi", "Ben: i love the seaside", "Cy: my bike is broken"] * 3
    chat = Model.from_text("\n".join(f"1/4/23, 7:02 PM - {line}" for line in lines))
    replies = [chat.say("do you like the seaside?", voice="Ana", seed=s) for s in range(10)]
    assert {reply.speaker for reply in replies} == {"Ana"}
    assert {token.source.speaker for reply in replies for token in reply} > {"Ana"}


def test_the_heaviest_part_of_a_blend_says_what_kind_of_text_it_is():
    code = Model.from_text("def love():\n    return 1\n" * 50, format="code")
    prose = Model.from_text("Love is a slow fire. The night is long.")
    assert Model.blend({prose: 99, code: 1}).say("What is love?", seed=1).mode == "reply"
    assert Model.blend({prose: 1, code: 99}).say("What is love?", seed=1).mode == "continue"


def test_the_table_follows_the_voice_and_the_weights():
    lines = ["Ana: x a", "Ben: x b", "Ben: x b"]
    chat = Model.from_text("\n".join(f"1/4/23, 7:02 PM - {line}" for line in lines))
    assert chat.table(order=1, voice="Ana") == {"\n": {"x": 1}, "x": {"a": 1}, "a": {"\n": 1}}
    blend = Model.blend({Model.from_text("x a x a x a"): 1, Model.from_text("x b"): 3})
    assert blend.table(order=1)["x"] == {"b": 3, "a": 1}
    assert blend.next_tokens("x", order=1) == pytest.approx({"b": 0.75, "a": 0.25})


def test_namesakes_are_not_merged(shakespeare):
    with pytest.raises(MarkovError, match=r"Antonio \(The Merchant of Venice\)"):
        shakespeare.say("hello", voice="Antonio")
    reply = shakespeare.say("Tell me of sleep", voice="antonio (the tempest)", seed=1)
    assert {t.source.title for t in reply if t.source.speaker == "Antonio"} == {"The Tempest"}
    names = [voice.name for voice in shakespeare.voices]
    assert len(set(names)) == len(names)


def test_a_mistaken_voice_gets_a_remedy(shakespeare):
    with pytest.raises(MarkovError, match="Did you mean 'Hamlet'"):
        shakespeare.say("hello", voice="Hamlit")
    with pytest.raises(MarkovError, match="no speakers"):
        Model.from_text("Just prose.").say("hello", voice="Hamlet")


def test_a_small_corpus_is_heard_in_a_blend(shakespeare, big_brother):
    blend = Model.blend({shakespeare: 1, big_brother: 1})
    assert blend.weights == {"shakespeare": 1, "big-brother": 1}
    replies = [blend.say("Do you like music?", seed=seed) for seed in range(8)]
    small = [[token.source.title.lower().startswith("big") for token in reply] for reply in replies]
    assert 0.3 < sum(map(sum, small)) / sum(map(len, small)) < 0.7
    assert sum(any(reply) and not all(reply) for reply in small) >= 6


def test_models_with_one_name_are_still_two_parts():
    blend = Model.blend({Model.from_text("x a"): 1, Model.from_text("x b"): 1})
    assert blend.next_tokens("x") == pytest.approx({"a": 0.5, "b": 0.5})


@pytest.mark.parametrize("weight", [-1, 0, float("nan"), float("inf"), "2"])
def test_a_bad_weight_is_refused(weight):
    with pytest.raises(MarkovError, match="weight"):
        Model.blend({Model.from_text("a b"): weight})


def test_a_name_is_found_beside_an_emoji_and_partners_are_those_who_answer():
    turns = ["Ana", "Jake🎸", "Ana", "Jake🎸", "Cleo", "Dot", "Cleo", "Dot", "Cleo", "Dot"]
    model = Model.from_text("".join(f"1/4/23, 7:02 PM - {name}: well then\n" for name in turns))
    assert model.say("well", voice="jake").speaker == "Jake🎸"
    assert [voice.name for voice in model.partners("jake")] == ["Ana", "Cleo", "Dot"]


def test_in_a_small_chat_nobody_is_given_what_another_wrote():
    lines = {"Ana": "can I bring my new boyfriend to dinner", "Mum": "wear a warm coat today love"}
    chat = "".join(f"1/4/23, 7:02 PM - {who}: {said}\n" for who, said in lines.items())
    model = Model.from_text(chat * 3)
    replies = [model.say("who is coming to dinner?", voice="Mum", seed=n) for n in range(10)]
    assert {token.source.speaker for reply in replies for token in reply} == {"Mum"}
