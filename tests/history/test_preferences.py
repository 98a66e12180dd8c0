import pytest

from tui_markov.errors import MarkovError
from tui_markov.history import Part, preferences
from tui_markov.settings import Settings


def test_changes_add_up():
    preferences.remember(blend=(Part("a", 2.0, "csv", "text"),), settings={"order": 4})
    preferences.remember(theme="nord", settings={"top_k": 5})
    assert preferences.load() == preferences.Preferences(
        (Part("a", 2.0, "csv", "text"),), Settings(order=4, top_k=5), "nord"
    )


def test_the_first_format_still_opens(home):
    home.mkdir()
    (home / "preferences.json").write_text(
        '{"version": 1, "mix": [["python", 1.0, null, null]], "settings": {"speed": 0}}'
    )
    assert preferences.load() == preferences.Preferences((Part("python"),), Settings(speed=0))


@pytest.mark.parametrize(
    "stored", ['{"version": 99}', "{", "[]", '{"version": 1, "settings": {"order": -1}}']
)
def test_a_newer_or_damaged_file_is_left_alone(home, stored):
    home.mkdir()
    path = home / "preferences.json"
    path.write_text(stored)
    with pytest.raises(MarkovError, match="left as it is"):
        preferences.remember(theme="nord")
    assert path.read_text() == stored
