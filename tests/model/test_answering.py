import re
from statistics import mean

import pytest

from tui_markov import Chat, Model
from tui_markov.conversation.presets import PRESETS
from tui_markov.replies.mending import unmatched

TINY = "The cat sat on the mat. A dog ran to the park. Birds sing every morning."
NOVEL = "".join(
    f"Ada walked to the {place} and thought about the rain.\n\n"
    f"'I love the {place},' said Ada. 'The rain is good for the {place}.'\n\n"
    f"'Do not talk to me about the rain. I hate the {place},' said Tom.\n\n"
    for place in ["mill", "river", "barn", "field", "church", "bridge"] * 5
)


def group_chat(*exchanges):
    others = ["Tom: the bus is late again", "Mum: ok love", "Ana: has anyone seen my charger"]
    lines = [line for exchange in exchanges for line in (*exchange, *others)]
    return Model.from_text("\n".join(f"1/4/23, 7:02 PM - {line}" for line in lines))


def texts(model, prompt, seeds=10, **settings):
    return [model.say(prompt, seed=seed, **settings).text for seed in range(seeds)]


@pytest.mark.parametrize(
    ("prompt", "fitting"),
    [
        ("hello", "good (morrow|day|even)|well met|how now|save (you|thee)|welcome|hail"),
        ("Goodbye!", "fare|adieu|good night|god be with"),
        ("thanks", "welcome|pleasure|service|nothing"),
        ("I just got engaged", "joy|happy|bless|glad|well done|excellent"),
        ("I am so tired", "bed|rest|sleep|sorry|weary|tired|pity"),
        ("Do you like music?", "music"),
        ("What is love?", "love"),
    ],
)
def test_a_prompt_gets_the_kind_of_answer_that_it_calls_for(shakespeare, prompt, fitting):
    assert sum(bool(re.search(fitting, t.lower())) for t in texts(shakespeare, prompt)) >= 7


@pytest.mark.parametrize("prompt", ["Have you seen a ghost?", "I lost my horse", "WINE", "hi"])
def test_an_answer_is_clean_and_new_or_else_short_and_marked(shakespeare, longest_run, prompt):
    for seed in range(5):
        reply = shakespeare.say(prompt, seed=seed)
        words = len(reply.text.split())
        assert re.fullmatch(r"'?[A-Z][^\[\]]*[.!?]", reply.text)
        assert not re.search(r"[A-Z]{2}:\n", reply.text)
        assert words <= 12 if reply.quoted else longest_run(shakespeare, reply.text) <= 0.7 * words
        assert reply.candidates > 50
        assert reply.reasons


def test_a_seed_repeats_and_seeds_differ(shakespeare):
    said = texts(shakespeare, "Is this poison?")
    assert len(set(said)) >= 6
    assert Chat(shakespeare).say("Is this poison?", seed=4).text == said[4]
    unseeded = shakespeare.say("Is this poison?")
    assert shakespeare.say("Is this poison?", seed=unseeded.seed).text == unseeded.text


def test_a_graft_sets_the_prompts_word_into_a_frame():
    model = Model.from_text("I am sorry for your trouble. Alas! Go and feed your dog. Pat the dog.")
    assert any("I am sorry for your dog." in text for text in texts(model, "I lost my dog"))


def test_a_splice_joins_two_sources_at_a_shared_context():
    model = Model.from_text("Alas, my lord, I am too late. I am sorry for it.")
    assert "Alas, my lord, I am sorry for it." in texts(model, "I failed my exam", seeds=20)


def test_a_stand_in_is_reported():
    reply = Model.from_text("I love a pie. The night is long.").say("Do you like pizza?", seed=1)
    assert reply.stand_ins == (("pizza", False, "pie"),)


def test_a_novel_talks_and_does_not_narrate():
    model = Model.from_text(NOVEL)
    for text in texts(model, "What do you think of the rain?"):
        assert not re.search(r"said|walked|thought|'", text)
        assert re.fullmatch(r"[A-Z].*\.", text)
    assert {voice.name for voice in model.voices} == {"Ada", "Tom"}
    reply = model.say("Do you like the mill?", voice="Tom", seed=1)
    assert {token.source.speaker for token in reply} == {"Tom"}


def test_a_group_chat_gives_what_people_answered_and_says_who():
    model = group_chat(
        ("Ana: whats for dinner", "Mum: im making lasagne"),
        ("Tom: what's for dinner tonight?", "Mum: im making lasagne"),
        ("Ana: what are we having for dinner", "Mum: im making lasagne"),
        ("Tom: when is dinner", "Ana: ask someone else"),
    )
    replies = [model.say("whats for dinner", seed=seed) for seed in range(20)]
    assert sum((r.speaker, r.text) == ("Mum", "im making lasagne") for r in replies) >= 15
    assert not any("dinner" in reply.text for reply in replies)


def test_many_replies_go_past_an_answer_that_always_wins():
    model = group_chat(*[("Ana: whats for dinner", "Mum: im making lasagne")] * 6)
    replies = [reply.text for reply in model.say_many("whats for dinner", 5, seed=1)]
    assert replies[0] == model.say("whats for dinner", seed=1).text
    assert sorted(replies) == ["im making lasagne", "ok love", "the bus is late again"]


def test_someone_who_writes_little_is_heard_in_a_group_chat():
    long = "Mum: please tell me what you would all like me to cook for you this evening"
    model = Model.from_text("\n".join(f"1/4/23, 7:02 PM - {m}" for m in [long, "Tom: pie"] * 9))
    assert model.say("what would you like me to cook", seed=1).text == "pie"


def test_a_follow_up_takes_the_topic_once_and_nothing_is_repeated(shakespeare):
    chat = Chat(shakespeare)
    prompts = ["Tell me about your sword", "why?", "tell me more", "why?", "yes", "lol", "no"]
    replies = [chat.say(prompt, seed=1) for prompt in prompts]
    assert [("sword" in reply.keywords) for reply in replies] == [True] * 2 + [False] * 5
    assert {reply.mode for reply in replies} == {"reply"}
    assert len({reply.text for reply in replies}) == len(replies)
    assert max(len(reply.text.split()) for reply in replies) <= 30
    assert [turn.prompt for turn in chat.turns] == prompts


def test_the_one_who_only_asks_does_not_answer(big_brother):
    replies = [big_brother.say(p, seed=s) for p in ("lol", "I am tired") for s in range(5)]
    speakers = {token.source.speaker for reply in replies for token in reply}
    assert "BIG BROTHER" in speakers
    assert "CITIZEN" not in speakers


@pytest.mark.parametrize("prompt", ["qwzx vbnm", "🙂", "???", "1234", "a " * 5000])
def test_any_prompt_gets_a_reply(big_brother, prompt):
    assert big_brother.say(prompt, mode="reply", seed=1).text[-1] in ".!?"


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
def test_every_preset_shows_on_a_greeting(shakespeare, preset):
    replies = [shakespeare.say("hello", seed=seed, **preset.values) for seed in range(6)]
    seams = mean(reply[-1].run / len(reply) for reply in replies)
    words = mean(len(reply.text.split()) for reply in replies)
    usual = texts(shakespeare, "hello", seeds=6)
    assert (seams > 0.4) == (preset.name in ("Wild", "Letter soup"))
    assert preset.name != "Wild" or not any(reply.quoted for reply in replies)
    assert preset.name != "Faithful" or words > mean(len(t.split()) for t in usual)


@pytest.mark.parametrize("settings", [{"order": 1}, {"temperature": 3}], ids=str)
def test_a_low_order_or_a_high_temperature_babbles(shakespeare, settings):
    replies = [shakespeare.say("What is honour?", seed=seed, **settings) for seed in range(6)]
    assert mean(reply[-1].run for reply in replies) > 2.5
    assert not any(reply.quoted for reply in replies)


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
@pytest.mark.parametrize("cut", [{"top_k": 1}, {"top_p": 0.3}, {"temperature": 0}], ids=str)
def test_a_sampler_that_cuts_is_obeyed(big_brother, smoothing, cut):
    reply = big_brother.say("Do you like cats?", seed=1, smoothing=smoothing, **cut)
    assert all(token.probability > 0 for token in reply)
    assert 1 <= sum(token.chosen for token in reply) <= 3
    assert reply.branch(0, reply[0].candidates(2)[0])[0].probability > 0


def test_kneser_ney_answers_are_ranked_and_differ(big_brother):
    chat = Chat(big_brother)
    replies = [chat.say("Do you like cats?", seed=1, smoothing="kneser-ney") for _ in range(4)]
    assert len({reply.text for reply in replies}) == 4
    assert replies[0].text == big_brother.say("Do you like cats?", seed=1).text


def test_max_copy_limits_a_quotation_too(shakespeare, longest_run):
    for text in texts(shakespeare, "What is love?", max_copy=4):
        assert longest_run(shakespeare, text) <= 4


@pytest.mark.parametrize("order", [0, 2, 32])
def test_a_tiny_corpus_always_gives_text(order):
    reply = Model.from_text(TINY).say("Where is the CAT?", order=order, seed=1)
    assert "cat" in reply.text


def test_text_full_of_brackets_and_markers_is_learned():
    model = Model.from_text('[Laughs] Sixty ___END__ <s> seconds. "Is that (really) all?" It is.')
    assert model.next_tokens("___END__", order=1) == {"<s>": 1}
    assert "(really)" in model.say("really", seed=1).text


@pytest.mark.parametrize("tokens", ["word", "symbol"])
def test_dialogue_in_quotes_gives_balanced_replies(tokens):
    story = (
        '"The mill is old. The river is slow," said the miller (who was old). '
        '"Go to the river. It is late." The boy went to the mill (and the river is slow there). '
        '"The river is cold! The mill is shut," he said.'
    )
    model = Model.from_text(story, tokens=tokens)
    texts = [model.say("river?", seed=seed).text for seed in range(12)]
    for text in texts + model.sentences(20, seed=1):
        assert text.count('"') % 2 == 0
        assert text.count("(") == text.count(")")


@pytest.mark.parametrize(
    ("text", "strays"),
    [
        ("'Tis the boys' turn, isn't it?", ""),
        ("‘Don’t,’ she said (twice).", ""),
        ("'Stop. I mean it.", "'"),
        ("I mean it,' he said.", "'"),
        ("a (b [c) d", "["),
        ("see you :) soon", ""),
    ],
)
def test_what_counts_as_unmatched(text, strays):
    assert "".join(text[at] for at in unmatched(text)) == strays


def test_a_reply_may_start_with_a_bracket_that_is_dropped():
    model = Model.from_text("(xy", tokens="char")
    assert [model.say("why?", max_tokens=most, seed=1).text for most in (1, 3)] == ["", "Xy"]


@pytest.mark.parametrize("smoothing", ["backoff", "kneser-ney"])
def test_a_sentence_starts_after_its_indentation(smoothing):
    model = Model.from_text("\n\n      cat", format="code", tokens="char")
    assert model.say("why?", mode="reply", order=2, smoothing=smoothing, seed=1).text[0] == "c"


def test_lines_without_full_stops_stay_apart():
    lines = ["anyone up for lunch", "not today sorry", "ok see you at one"]
    model = Model.from_text("\n".join(lines))
    assert set(model.say("lunch?", sentences=2, seed=1).text.split("\n")) < set(lines)


@pytest.mark.parametrize("tokens", ["word", "symbol"])
def test_japanese_gets_a_reply_with_any_tokens(tokens):
    model = Model.from_text("猫が好きです。犬は好き。" * 9 + "\n\n雨です。猫", tokens=tokens)
    assert model.say("猫は好きですか？", seed=1).text


@pytest.mark.parametrize("prompt", ["猫は好き？", "猫", "hello", ""])
def test_japanese_gets_no_spaces(prompt):
    text = Model.from_text("今日は晴れです。明日は雨です。猫が好きです。").say(prompt, seed=1).text
    assert " " not in text
    assert text.endswith("です。")
    assert "猫" in text or "猫" not in prompt


def test_emoji_alone_are_a_corpus():
    assert "🍕" in Model.from_text("🍕🎉\n🐈🐈\n🎉🍕🐈").say("🍕🎉 please", seed=1).text


def test_another_language_finds_its_word_forms():
    text = "Ich habe die Katzen nicht gesehen. Der Hund und ich schlafen. Das Haus ist alt."
    assert "Katzen" in Model.from_text(text).say("Wo ist die Katze?", seed=1, sentences=1).text


def test_many_new_sentences(shakespeare, longest_run):
    sentences = shakespeare.sentences(300, seed=1)
    assert len(set(sentences)) == 300
    assert sentences == [reply.text for reply in shakespeare.say_many("", 300, seed=1)]
    for sentence in sentences[:15]:
        assert longest_run(shakespeare, sentence) <= min(15, 0.7 * len(sentence.split()))


def test_a_tiny_corpus_gives_fewer_sentences_but_say_still_speaks():
    model = Model.from_text(TINY)
    assert len(model.sentences(1000, seed=1)) < 5
    assert len(list(model.say_many("cat?", 50, seed=1))) in range(1, 20)


def test_names_are_new_and_of_a_likely_length():
    starts, ends = ["al", "bel", "cor", "dan", "mar", "sel"], ["ina", "ana", "issa", "on", "ia"]
    listed = [s + m + e for s in starts for m in ("", "in", "an") for e in ends][::2]
    model = Model.from_text("\n".join(listed))
    names = model.sentences(10, seed=1)
    assert len(names) == 10
    assert all(name.isalpha() and len(name) <= 11 and name not in listed for name in names)
    name = model.say("Ma", seed=1).text
    assert name.startswith("Mar")
    assert name.lower() not in listed
