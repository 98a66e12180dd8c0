import gc
import os
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
os.environ["TEXTUAL_ANIMATIONS"] = "none"  # The pilot would wait for each one.


def pytest_collection_finish():
    """Keep the garbage collector from walking the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TUI_MARKOV_HOME", str(folder))
    return folder


def invented_chat(speakers, nouns, lines=150):
    """A dialogue with enough variety for replies to differ."""
    rng = Random(0)
    verbs = ["likes", "fears", "hides", "follows", "paints", "feeds"]

    def clause():
        return f"the {rng.choice(nouns)} {rng.choice(verbs)} the {rng.choice(nouns)}"

    return "\n\n".join(
        f"{rng.choice(speakers)}: Today {clause()} and {clause()}." for _ in range(lines)
    )


@pytest.fixture
def farm_and_sea(home, tmp_path, monkeypatch):
    """Two small corpora, `farm` and `sea`, and a working folder with nothing in it."""
    from tui_markov import library
    from tui_markov.reading import read_text

    farm = invented_chat(["ANA", "BEN"], ["cow", "goat", "hen", "barn", "farmer", "dog"])
    sea = invented_chat(["CLEO", "DAN"], ["whale", "ship", "gull", "wave", "sailor", "reef"])
    for name, text in {"farm": farm, "sea": sea}.items():
        library.store(name, read_text(text, title=name))
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def old_home(home):
    """The data folder also holds what release 0.1.0's app wrote."""
    shutil.unpack_archive(Path(__file__).with_name("home-0.1.0.tar.xz"), home, filter="data")
