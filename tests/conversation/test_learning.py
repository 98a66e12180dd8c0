from tui_markov import library
from tui_markov.conversation.events import YesOrNo


async def test_what_is_taught_is_used_kept_and_taken_back(launch):
    async with launch() as user:
        await user.say(
            "the goat", "/learn @ben The quokka sleeps in the barn.", "/learn @Eve Hi all."
        )
        assert user.model.next_tokens("The quokka") == {"sleeps": 1.0}
        assert [each.speaker for each in library.learned_by("farm")] == ["BEN", "Eve"]
        record = user.chat.exchanges[0].version.record
        assert user.choices.models.restore(record).text == user.shown[1][1]
    async with launch(voice="ANA") as user:
        await user.say("/unlearn")
        assert "“Hi all.”" in user.notice and user.choices.settings.voice == "ANA"
        user.enter("/unlearn all")
        (await user.question(YesOrNo)).answer(True)
        await user.idle()
        assert not any("quokka" in text for text in user.model.corpus.texts())


async def test_prompts_are_learned_only_with_the_switch_on_and_without_secrets(launch):
    async with launch() as user:
        await user.say("one goat", "/learn on", "two goats", "/again", "mail me at ana@example.org")
        await user.say("/learn off", "three goats")
        assert [each.text for each in user.model.learned] == ["two goats", ""]
        await user.say("/learn my number is +44 7700 900123")
        assert "holds a secret" in user.notice
