"""`add`, `list`, `remove` and `cat`: the library from the command line."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tui_markov import library
from tui_markov.cli import completion, terminal
from tui_markov.cli.options import FileOptions, file_options, json_option, typed_text
from tui_markov.errors import CorpusError
from tui_markov.library import indexes, learned, names, storage
from tui_markov.library.changes import find_to_append, find_to_change
from tui_markov.library.exported_chats import listed
from tui_markov.library.fetching import book_for
from tui_markov.library.forgotten import without
from tui_markov.text import counted, one_line

if TYPE_CHECKING:
    from tui_markov.corpus import Corpus


@click.command()
@click.argument(
    "sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=completion.sources
)
@click.option(
    "--name",
    metavar="NAME",
    type=typed_text,
    shell_complete=completion.own_corpora,
    help="What to call the corpus.",
)
@click.option("--append", is_flag=True, help="Add what is new to the corpus of that name.")
@click.option("-y", "--yes", is_flag=True, help="Agree to a download's notice, or to replacing.")
@file_options
def add(
    sources: tuple[str, ...],
    name: str | None,
    append: bool,
    yes: bool,
    files: FileOptions,
) -> None:
    """Keep a text in the library.

    \b
    A SOURCE is a file, a folder, a URL, gutenberg:1342, 'wikipedia:Markov chain',
    a book from `tui-markov list`, or - for standard input. Several make one corpus.
    """
    format, column, chat = files["format"], files["column"], files["chat"]
    keep_secrets = files["keep_secrets"]
    # A file that is called `alice` is not a request to download the book.
    sources = tuple(f"./{s}" if book_for(s) and Path(s).exists() else s for s in sources)
    books = [book for source in sources if (book := book_for(source))]
    if name is None and books and len(sources) == 1:
        name = books[0].name
    # Where the name is known, every question comes before the work.
    replaced = None if name is None else _to_replace(name, append, yes)
    for book in books:
        if book.notice and not yes:
            terminal.confirm(book.notice, f"Download {book.title}?", "Add --yes to download it.")
    with terminal.progress() as progress:
        corpus = library.fetch(sources, format=format, column=column, chat=chat, progress=progress)
    terminal.note(*corpus.skipped)
    if name is None:
        name = library.suggest_name(sources, corpus, one_chat=chat is not None)
        replaced = _to_replace(name, append, yes)
    found = library.summary(corpus)
    with terminal.progress() as progress:
        progress("Looking for secrets", None)
        sampled, not_learned = _what_is_learned(corpus, name, append, keep_secrets)
        progress("Saving", None)
        if append:
            entry, added = library.append(name, corpus, keep_secrets=keep_secrets)
            news = f"Added to '{entry.name}'. {found}."
            if not added:
                news = f"Nothing was added: '{entry.name}' has all of these messages."
            elif known := len(corpus) - added:
                news += f"\nNew messages: {added:,}. Already there: {known:,}."
        else:
            entry = library.store(name, corpus, replace=bool(replaced), keep_secrets=keep_secrets)
            news = f"Added '{entry.name}'. {found}."
            if replaced:
                news = f"Replaced {replaced} with the new text. {found}."
    samples = [f"  {terminal.fitted(sample, 2)}" for sample in sampled]
    terminal.write("\n".join([news, *samples, *not_learned]))
    if chats := library.chats_in(corpus):
        terminal.write(f"It holds {len(chats):,} chats: {listed(chats)}. --chat NAME takes one.")
    terminal.write(f"Chat with it: tui-markov {names.as_typed(entry.name)}")


def _what_is_learned(
    corpus: "Corpus", name: str, append: bool, keep_secrets: bool
) -> tuple[list[str], list[str]]:
    """Sample passages, and sentences on what is left out. A new corpus of secrets is refused."""
    from tui_markov.redaction import redact, report

    news = []
    if stored := storage.find(name):
        label = stored.label()
        if forgotten := label.forgotten.found_in(corpus):
            count, corpus = len(forgotten), without(corpus, forgotten)
            news.append(f"{count:,} forgotten passage{'s stay' if count > 1 else ' stays'} out.")
        keep_secrets |= append and label.keep_secrets
    if not len(corpus):
        return [], news
    if keep_secrets:
        return library.samples(corpus), [*news, "This corpus learns its secrets, and may say them."]
    try:
        corpus, secrets = redact(corpus)
    except CorpusError:
        if not append:
            raise
        return [], [*news, "Left out every passage, since each holds a secret."]
    if left_out := report(secrets):
        news.append(f"{left_out} --keep-secrets keeps them.")
    return library.samples(corpus), news


def _to_replace(name: str, append: bool, yes: bool) -> str | None:
    """Describe the corpus that is to be replaced, if any, once that is agreed."""
    if append:
        find_to_append(name)
    if append or not (stored := storage.find(names.checked(name))):
        return None
    if not yes:
        terminal.confirm(
            f"The library already has a corpus called {_described(stored)}.",
            "Replace it?",
            "Choose another --name, or give --append to add to it, or --yes to replace it.",
        )
    return _described(stored)


def _described(stored: storage.Stored) -> str:
    try:
        words, messages = stored.label().words, len(learned.Learned(stored.name).read())
    except CorpusError:
        return f"'{stored.name}'"
    size = counted(words, "word")
    return f"'{stored.name}' ({size}{f' and {_messages(messages)}' * bool(messages)})"


def _messages(count: int) -> str:
    return counted(count, "learned message")


@click.command("list")
@json_option
def list_corpora(as_json: bool) -> None:
    """List the corpora, and the books that can be downloaded."""
    indexes.sweep()
    entries = library.entries()
    if as_json:
        for entry in entries:
            terminal.write_json(asdict(entry))
        return
    rows = [(e.name, e.state, f"{e.words:,}" if e.words else "", e.description) for e in entries]
    terminal.write_table([("NAME", "STATE", "WORDS", "ABOUT"), *rows], align="<<><")
    for each in learned.everything():
        try:
            terminal.write(f"{one_line(each.name)} has {_messages(len(each.read()))}.")
        except CorpusError as error:
            terminal.note(str(error))


@click.command()
@click.argument("name", type=typed_text, required=False, shell_complete=completion.own_corpora)
@click.option("--indexes", "all_indexes", is_flag=True, help="Delete every index, and no corpus.")
@click.option("--learned", "only_learned", is_flag=True, help="Delete only what NAME has learned.")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
def remove(name: str | None, all_indexes: bool, only_learned: bool, yes: bool) -> None:
    """Delete a corpus from the library, or every index.

    The files that a corpus was made from are not touched. Indexes are rebuilt when needed.
    """
    if all_indexes == (name is not None) or (all_indexes and only_learned):
        raise click.UsageError("Give either the NAME of a corpus, or --indexes.")
    if name is None:
        indexes.clear()
        terminal.write("Removed every index. Each is rebuilt when it is next needed.")
        return
    asks = terminal.is_interactive() and not yes
    if only_learned:
        if asks:
            situation = f"This deletes every message that '{name}' has learned, for good."
            terminal.confirm(situation, "Delete them?", "Add --yes to delete them.")
        count = len(library.unlearn(name, everything=True))
        terminal.write(f"Removed {_messages(count)} from '{name}'.")
        return
    if asks:
        stored = find_to_change(name, "removed")
        situation = f"This deletes the library's copy of {_described(stored)} for good."
        terminal.confirm(situation, "Remove it?", "Add --yes to remove it.")
    library.remove(name)
    terminal.write(f"Removed '{name}'.")


@click.command()
@click.argument("name", metavar="CORPUS", shell_complete=completion.corpora)
@json_option
@file_options
def cat(name: str, as_json: bool, files: FileOptions) -> None:
    """Print the text that the model learns.

    CORPUS is a name in the library, a file, a folder, or - for standard input.
    """
    with terminal.progress() as progress:
        origin = library.locate(name, **files)
        corpus = origin.read(progress)
    terminal.note(*corpus.skipped)
    gap = corpus.traits.passage_break.removesuffix("\n")  # each write ends its own line
    for number, passage in enumerate(corpus):
        speaker = passage.speaker.name if passage.speaker else None
        if as_json:
            terminal.write_json({"speaker": speaker, "text": passage.text})
        else:
            label = f"{speaker}: " if speaker else ""
            terminal.write(f"{gap if number else ''}{label}{passage.text}")
