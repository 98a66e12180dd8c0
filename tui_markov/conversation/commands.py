"""The slash commands, each one function. Keys, completions, the palette and F1 come from these."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tui_markov.conversation import learning
from tui_markov.conversation.adding import add_text
from tui_markov.conversation.background import in_thread
from tui_markov.conversation.choices import full_name, workable
from tui_markov.conversation.events import Notice, Request, YesOrNo
from tui_markov.conversation.presets import PRESETS, preset
from tui_markov.conversation.scene import HOST, gathered_round
from tui_markov.conversation.session import Session
from tui_markov.errors import MarkovError, suggestion
from tui_markov.history.export import export
from tui_markov.progress import silent
from tui_markov.settings import SETTINGS, comma_separated, setting
from tui_markov.text import counted

Options = Sequence[tuple[str, str]]
"""Arguments to offer, each with a remark."""
Run = Callable[[Session, str], object]
"""Takes the argument as typed. It may return a coroutine, which goes on in the background."""

_COMMAND = re.compile(r"/([a-z][a-z_-]*)(?:\s+(.*?))?\s*", re.IGNORECASE | re.DOTALL)
"""Anything else that starts with a slash, such as `/* a comment`, is a prompt."""
_SYNONYMS = {"exit": "quit", "clear": "new", "color": "colour", "history": "chats"}
_SYNONYMS |= {"retry": "again", "regenerate": "again"}
_COLOURINGS = ("source", "surprise", "order", "off")
_MOST_COMPLETIONS = 40


class Command(NamedTuple):
    """One action, with its name, help and key."""

    name: str
    run: Run
    help: str
    key: str
    argument: str
    """How the argument is described; in brackets if it may be left out."""
    options: Callable[[Session], Options]

    @property
    def needs_argument(self) -> bool:
        return bool(self.argument) and not self.argument.startswith("[")

    @property
    def usage(self) -> str:
        return f"/{self.name} {self.argument}".rstrip()


class Completion(NamedTuple):
    """One way to finish a slash command."""

    draft: str
    """The whole draft once this is accepted. It ends with a space if an argument must follow."""
    label: str
    help: str = ""


COMMANDS: dict[str, Command] = {}


def command(
    usage: str, help: str, key: str = "", options: Callable[[Session], Options] = lambda _: ()
) -> Callable[[Run], Run]:
    def declare(run: Run) -> Run:
        name, _, argument = usage.removeprefix("/").partition(" ")
        COMMANDS[name] = Command(name, run, help, key, argument, options)
        return run

    return declare


def submit(session: Session, text: str) -> object:
    """Take what was typed: a command or a prompt. If it is refused, it stays in the prompt."""
    if (typed := _COMMAND.fullmatch(text)) is None:
        if text.strip():
            session.turns.send(text)
            session.channel.emit(Request("take draft", text))
            session.turns.stop_editing()
            if text.strip().lower() in ("quit", "exit"):
                session.channel.tell("To leave, type /quit or press ctrl+q.")
        else:
            session.turns.more_names()
        return None
    name, argument = _SYNONYMS.get(typed[1].lower(), typed[1].lower()), typed[2] or ""
    if name not in COMMANDS and name.replace("-", "_") in SETTINGS:
        name, argument = "set", f"{name} {argument}".rstrip()
    if name not in COMMANDS:
        hint = suggestion(name, [*COMMANDS, *(each.flag for each in SETTINGS.values())])
        hint = hint or " F1 lists them; a space before / sends it as text."
        raise MarkovError(f"There is no command /{name}.{hint}")
    if argument and not COMMANDS[name].argument:
        raise MarkovError(f"/{name} takes nothing after it.")
    session.channel.emit(Request("take draft", text))
    return perform(session, name, argument)


def perform(session: Session, name: str, argument: str = "") -> object:
    """Run a command. One that lacks its argument is put in the prompt, to be completed."""
    session.channel.emit(Notice())
    if argument.endswith(" ") or (COMMANDS[name].needs_argument and not argument):
        session.channel.emit(Request("offer draft", f"/{name} {argument}"))
        return None
    return COMMANDS[name].run(session, argument)


def completions(session: Session, draft: str) -> list[Completion]:
    if not draft.startswith("/"):
        return _mentions(session, *draft.rpartition("@")[::2])
    name, space, typed = draft[1:].casefold().partition(" ")
    if not space:
        found = (each for each in COMMANDS.values() if each.name.startswith(name))
        return [Completion(f"/{c.name}{' ' * c.needs_argument}", c.usage, c.help) for c in found]
    if name == "set" and " " in typed:
        options = _values(session, typed.partition(" ")[0])
    else:
        options = COMMANDS[name].options(session) if name in COMMANDS else ()
    if name == "scene" and "," in typed:
        first, _, typed = draft[len("/scene ") :].rpartition(",")
        name, typed = f"scene {first},", typed.strip().casefold()
    matching = [option for option in options if typed in option[0].casefold()]
    matching.sort(key=lambda option: not option[0].casefold().startswith(typed))
    return [Completion(f"/{name} {v}", v, remark) for v, remark in matching[:_MOST_COMPLETIONS]]


def _mentions(session: Session, before: str, typed: str) -> list[Completion]:
    """The speakers, those in a scene first, that have a word which starts as typed."""
    present = [guest.voice for guest in session.turns.scene.guests] if session.turns.scene else []
    options = dict.fromkeys(filter(None, present), "in this scene")
    options |= {name: remark for name, remark in _voices(session) if name not in options}
    typed = typed.casefold()
    is_whole = typed.endswith(" ") and typed.strip() in map(str.casefold, options)
    if is_whole or before[-1:].strip():
        return []
    found = [name for name in options if f" {typed}" in f" {name.casefold()}"]
    return [
        Completion(f"{before}@{name} ", name, options[name]) for name in found[:_MOST_COMPLETIONS]
    ]


def _plain(names: Collection[str]) -> Options:
    return [(name, "") for name in names]


def _corpora(session: Session) -> Options:
    return [(entry.name, entry.description) for entry in session.corpora.entries]


def _voices(session: Session) -> Options:
    voices = session.choices.ready.model.voices if session.choices.ready else []
    return [(voice.name, counted(voice.words, "word")) for voice in voices]


def _settings(_: Session) -> Options:
    return [(f"{each.flag} ", each.help) for each in SETTINGS.values()]


def _values(session: Session, flag: str) -> Options:
    if (found := SETTINGS.get(flag.replace("-", "_"))) is None:
        return []
    values = _voices(session) if found.name == "voice" else _plain(found.choices)
    if not values and found.name != "voice":
        values = [("default", f"or {found.accepts}")]
    return [(f"{flag} {value}", remark) for value, remark in values]


def _presets(_: Session) -> Options:
    return [(each.name, each.help) for each in PRESETS]


@command("/corpus NAME", "Talk to another corpus, file or folder", options=_corpora)
def _corpus(session: Session, name: str) -> object:
    return session.corpora.choose(name)


@command("/voice NAME", "Speak as one of the corpus's speakers", options=_voices)
def _voice(session: Session, name: str) -> None:
    _set(session, f"voice {name}")


@command("/set NAME VALUE", "Change a setting", options=_settings)
def _set(session: Session, typed: str) -> None:
    """Takes `top-k 5` or `top-k=5`. A name alone is explained."""
    name, given = [*re.split(r"\s*=\s*|\s+", typed, maxsplit=1), ""][:2]
    found, tell = setting(name), session.channel.tell
    if not given:
        now = getattr(session.choices.settings, found.name)
        now = "unset" if now in (None, ()) else ", ".join(now) if found.type is tuple else now
        tell(f"{found.flag} is {now}, and takes {found.accepts}. {found.help}")
    elif found.name == "ban":
        session.choices.change(ban=found.parse(given))
        _ban(session, "")
    else:
        value = found.parse(given)
        if (
            found.name == "voice"
            and value
            and session.choices.ready
            and not session.choices.progress
        ):
            value = full_name(session.choices.ready.model, value)
        tell(f"{found.flag} is now {'its default' if value is None else value}.")
        session.choices.change(**{found.name: value})


@command("/ban [WORDS]", "Never say a word or a phrase")
def _ban(session: Session, typed: str) -> None:
    if typed:
        session.choices.change(ban=[*session.choices.settings.ban, *comma_separated(typed)])
    banned = ", ".join(session.choices.settings.ban)
    session.channel.tell(f"Never said: {banned}." if banned else "Nothing is banned.")


@command("/unban WORDS", "Allow a banned word again", "", lambda s: _plain(s.choices.settings.ban))
def _unban(session: Session, typed: str) -> None:
    banned = {words.casefold(): words for words in session.choices.settings.ban}
    for words in setting("ban").check(comma_separated(typed)):
        if banned.pop(words.casefold(), None) is None:
            hint = suggestion(words, banned.values()) or " /ban lists what is."
            raise MarkovError(f"{words!r} is not banned.{hint}")
    session.choices.change(ban=list(banned.values()))
    _ban(session, "")


@command("/preset NAME", "Set the model in one step", options=_presets)
def _preset(session: Session, name: str) -> None:
    session.choices.change(**(chosen := preset(name)).values)
    session.channel.tell(f"{chosen.name}: {chosen.help}.")


@command("/blend NAME [WEIGHT]", "Mix another corpus in; weight 0 takes it out", options=_corpora)
def _blend(session: Session, typed: str) -> object:
    name, _, last = typed.rpartition(" ")
    weight = None
    with suppress(ValueError):
        weight = float(last) if name and not session.corpora.entry(typed) else None
    return session.corpora.weigh(*(typed, 1.0) if weight is None else (name, weight))


@command(
    "/duet NAME",
    "Let a corpus or a voice talk to this one",
    options=lambda session: [*_corpora(session), *_voices(session)],
)
async def _duet(session: Session, name: str) -> None:
    guest = await session.corpora.guest(name)
    if await session.corpora.download(guest.blend):
        has_spoken = any(exchange.version.reply for exchange in session.chats.current.exchanges)
        session.turns.play([guest, HOST] if has_spoken else [HOST, guest])


@command("/scene [NAMES]", "Let several speakers talk among themselves", options=_voices)
async def _scene(session: Session, typed: str) -> None:
    """One name, or none, brings in those who talk with that speaker."""
    guests = await session.corpora.guests(typed)
    for guest in guests:
        if not await session.corpora.download(guest.blend):
            return
    if len(guests) < 2:
        blend, voice = (
            guests[0] if guests else (session.choices.blend, session.choices.settings.voice)
        )
        settings = workable(blend, session.choices.settings.changed(voice=voice))
        ready = await session.choices.prepare(blend, settings, silent)
        guests = await in_thread(gathered_round, ready, ready.settings.voice)
    session.turns.play(guests)


async def _open_lesson(name: str, session: Session, text: str) -> None:
    await session.choices.wait()  # By then the model's code is loaded, so this import is quick.
    from tui_markov.conversation.lesson.running import teach

    await teach(session.channel, session.choices, name, text)


command("/tour [PROMPT]", "Take the lesson on how it works")(partial(_open_lesson, "tour"))
command("/step [TEXT]", "Draw one token at a time")(partial(_open_lesson, "step"))
command("/heatmap", "See which letter follows which")(partial(_open_lesson, "heatmap"))


@command("/add [SOURCE]", "Add a text: a file, a folder or a URL", "ctrl+o")
async def _add(session: Session, source: str) -> None:
    await add_text(session, source)


@command(
    "/learn [TEXT]",
    "Teach it a message; /learn on: all that you type",
    options=lambda _: [("on", "Learn what you type"), ("off", "Stop learning what you type")],
)
async def _learn(session: Session, text: str) -> None:
    choices = session.choices
    if text.lower() in ("on", "off"):
        choices.set_learning(text.lower() == "on")
    elif text:
        return session.channel.tell(await learning.teach(choices, text))
    return session.channel.tell(await learning.state(choices))


@command("/unlearn [all]", "Take back the last message learned", "", lambda _: _plain(["all"]))
async def _unlearn(session: Session, typed: str) -> None:
    if typed.lower() not in ("", "all"):
        raise MarkovError("/unlearn takes back the last message, and /unlearn all every one.")
    question = YesOrNo("Unlearn everything?", "The messages are deleted for good.", "Unlearn", True)
    if not typed or await session.channel.ask(question):
        await session.turns.finish()
        session.channel.tell(await learning.unlearn(session.choices, everything=bool(typed)))


@command("/again", "Write another version of the reply", "ctrl+r")
def _again(session: Session, _: str) -> None:
    session.turns.again()


@command("/previous", "Show the reply's previous version", "f7")
def _previous(session: Session, _: str) -> None:
    session.turns.step(-1)


@command("/next", "Show the reply's next version", "f8")
def _next(session: Session, _: str) -> None:
    session.turns.step(1)


@command("/continue", "Let the reply go on", "ctrl+g")
def _continue(session: Session, _: str) -> None:
    session.turns.extend()


@command("/edit [PROMPT]", "Edit and resend the last prompt", "f9")
def _edit(session: Session, prompt: str) -> None:
    session.turns.edit(prompt)


@command("/copy", "Copy the reply", "ctrl+y")
def _copy(session: Session, _: str) -> None:
    session.channel.emit(Request("copy"))


@command(
    "/share [N] [picture]",
    "Copy the last few messages, or save a picture",
    options=lambda _: [("picture", "Save them as a PNG"), ("10", "Copy the last ten")],
)
async def _share(session: Session, typed: str) -> None:
    """In place of `picture` there may be a path."""
    from tui_markov.conversation import sharing

    first, _, rest = typed.partition(" ")
    count, path = (
        (int(first), rest.strip()) if first.isdecimal() else (sharing.USUAL_MESSAGES, typed)
    )
    chat = session.chats.current
    if not (shown := sharing.latest(chat.exchanges, count)):
        raise MarkovError("There is nothing to share yet. Say something first.")
    if not path:
        return session.channel.emit(Request("copy", sharing.as_text(shown)))
    saved = await in_thread(sharing.save_picture, shown, chat.title, path)
    return session.channel.tell(f"Saved a picture of {counted(len(shown), 'message')} as {saved}")


@command("/inspect", "See why each word was said", "f2")
def _inspect(session: Session, _: str) -> None:
    session.channel.emit(Request("inspect"))


@command("/colour [BY]", "Colour by source, surprise or order", "f3", lambda _: _plain(_COLOURINGS))
def _colour(session: Session, by: str) -> None:
    following = (_COLOURINGS.index(session.look.colouring or "off") + 1) % len(_COLOURINGS)
    if (by := by.lower() or _COLOURINGS[following]) not in _COLOURINGS:
        hint = suggestion(by, _COLOURINGS) or f" Choose from {', '.join(_COLOURINGS)}."
        raise MarkovError(f"There is no colouring called {by!r}.{hint}")
    session.change_look(colouring=None if by == "off" else by)


@command("/new", "Start a new chat", "ctrl+n")
def _new(session: Session, _: str) -> object:
    return session.chats.start_new()


@command("/search [WORDS]", "Search the chats", "ctrl+f")
def _search(session: Session, words: str) -> None:
    session.channel.emit(Request("search", words))


@command("/rename [TITLE]", "Rename this chat")
async def _rename(session: Session, title: str) -> None:
    await session.chats.rename(title=title)


@command("/delete", "Delete this chat")
async def _delete(session: Session, _: str) -> None:
    await session.chats.delete()


@command("/export [PATH]", "Save as Markdown")
def _export(session: Session, path: str) -> None:
    chat = session.chats.current
    session.channel.tell(f"Exported to {export(chat.title, chat.exchanges, path)}")


@command("/corpora", "Go to the corpora", "f4")
def _go_to_corpora(session: Session, _: str) -> None:
    session.channel.emit(Request("go to panel", "corpora"))


@command("/chats", "Go to the chats", "f5")
def _go_to_chats(session: Session, _: str) -> None:
    session.channel.emit(Request("go to panel", "chats"))


@command("/settings", "Go to the settings", "f6")
def _go_to_settings(session: Session, _: str) -> None:
    session.channel.emit(Request("go to panel", "settings"))


@command("/panels", "Hide or show the side panels", "ctrl+l")
def _panels(session: Session, _: str) -> None:
    session.channel.emit(Request("toggle panels"))


@command(
    "/theme [NAME]",
    "Switch between dark and light, or name a theme",
    "ctrl+t",
    lambda session: _plain(sorted(session.themes)),
)
def _theme(session: Session, name: str) -> None:
    name = name.lower() or ("light" if session.themes.get(session.look.theme, True) else "dark")
    if name not in session.themes:
        hint = suggestion(name, session.themes) or " Try dark or light."
        raise MarkovError(f"There is no theme called {name!r}.{hint}")
    session.change_look(theme=name)
    session.remembered.store(theme=name)


@command("/reset", "Reset the corpus, settings and theme")
def _reset(session: Session, _: str) -> None:
    session.change_look(theme="dark")
    session.choices.reset()
    session.channel.tell("The corpus, the settings and the theme are back to their defaults.")


@command("/help", "Explain the keys and settings", "f1")
def _help(session: Session, _: str) -> None:
    session.channel.emit(Request("help"))


@command("/quit", "Quit", "ctrl+q")
async def _quit(session: Session, _: str) -> None:
    await session.quit()
