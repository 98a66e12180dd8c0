import pytest

from tui_markov.corpus import Place, Role, Speaker
from tui_markov.reading.books.shakespeare import read_plays

SPEECHES = [("MILLER", "Who knocks?"), ("OLD WIDOW", "I do."), ("MILLER", "Listen: go away.")]


@pytest.mark.parametrize(
    "layout",
    [
        "{}:\n{}\n\n",
        "{}: {}\n\n",
        "{}: {}\n",
        "{}:\n{}\n",
        "{}.\n{}\n\n",
        "  {}. {}\n\n",
        "{} : {}\n",
    ],
)
def test_a_label_may_be_on_the_line_or_above_it(layout, said):
    assert said("".join(layout.format(*speech) for speech in SPEECHES)) == SPEECHES


@pytest.mark.parametrize("names", [("ana", "ben_2"), ("Анна", "Борис"), ("Speaker 1", "Dr. Ito")])
def test_names_are_kept_as_written(names, said):
    speeches = [(name, "so be it") for name in names * 2]
    assert said("\n".join(f"{name}: {text}" for name, text in speeches)) == speeches


def test_directions_and_headings_are_passages_of_their_own(read):
    corpus = read(
        "ACT I\nSCENE II. A mill.\n\nEnter MILLER\n\nMILLER:\nWho knocks? [Aside] I know.\n\n"
        "WIDOW (outside):\nHear This:\nI do.\n\n_Exit_\n\n"
        "MILLER:\n(sighing) Gone.\n\nAnd I (alas) stay."
    )
    assert [(p.role, p.speaker and p.speaker.name, p.text) for p in corpus] == [
        (Role.HEADING, None, "ACT I"),
        (Role.HEADING, None, "SCENE II. A mill."),
        (Role.DIRECTION, None, "[Enter MILLER]"),
        (Role.TEXT, "MILLER", "Who knocks?"),
        (Role.DIRECTION, None, "[Aside]"),
        (Role.TEXT, "MILLER", "I know."),
        (Role.DIRECTION, None, "[outside]"),
        (Role.TEXT, "WIDOW", "Hear This:\nI do."),
        (Role.DIRECTION, None, "[Exit]"),
        (Role.DIRECTION, None, "[sighing]"),
        (Role.TEXT, "MILLER", "Gone."),
        (Role.TEXT, "MILLER", "And I (alas) stay."),
    ]
    assert (corpus.kind, corpus.places[-1].section) == ("play", "Act I, Scene II")


def test_prose_is_unwrapped_around_a_song(texts):
    song = "The wheel goes round,\nThe corn is ground,\nThe day is long,\nSo ends my song."
    play = f"ANA:\nI will sing\nyou what\nmy mother sang.\n{song}\n\nBEN:\nDo not."
    assert texts(play) == [f"I will sing you what my mother sang.\n{song}", "Do not."]


def test_the_markdown_of_a_play(tmp_path):
    path = tmp_path / "the-mill.md"
    path.write_text(
        "## ACT IV\n\n### SCENE I. A mill, with\n\na wheel.\n\n*Enter the Miller 's\nwife*\n\n"
        "**LADY OF THE MILL**  \n__\\[Aside]_  \nHe comes,  \n\\--And none too soon.\n\n_Exit_\n\n"
        "**FALSTAFF**  \nI am here, and would  \nbe fed, & c.  \nBISHOP\n\n**OF ELY**  \nAnd I.\n"
    )
    passages = list(read_plays([path]))
    assert [(p.speaker, p.text) for p in passages] == [
        (None, "ACT IV"),
        (None, "SCENE I. A mill, with a wheel."),
        (None, "[Enter the Miller's wife]"),
        (None, "[Aside]"),
        (Speaker("Lady of the Mill", "The Mill"), "He comes,\n--And none too soon."),
        (None, "[Exit]"),
        (Speaker("Falstaff"), "I am here, and would be fed, &c."),
        (Speaker("Bishop of Ely", "The Mill"), "And I."),
    ]
    assert passages[-1].place == Place("The Mill", "Act IV, Scene I")


def test_italic_directions_on_a_line_of_speech(texts):
    play = "ANA:\n_Aside_ He knows. _Exit_\n\nBEN:\nI do."
    assert texts(play) == ["[Aside]", "He knows.", "[Exit]", "I do."]


def test_one_turned_line_does_not_make_verse_prose(texts):
    verse = "The wheel goes round,\nThe corn is{}ground,\nThe day is long,\nSo ends my song.\nAh!"
    turned = verse.format("\n")
    assert texts(f"ANA:\n{turned}\n\nBEN:\nNo.") == [verse.format(" "), "No."]
