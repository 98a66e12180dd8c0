from tui_markov.ui.field import Field


async def test_control_characters_are_kept_but_not_drawn(mounted):
    field = Field()
    async with mounted(field) as (app, _):
        field.value = name = "a \x1b[2J\x9b\u202e.txt"
        assert app.text(field).strip() == "a �[2J��.txt"
        assert field.value == name
