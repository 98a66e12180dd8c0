"""The formats, by the names that `--format` takes."""

from tui_markov.errors import CorpusError, suggestion

LABELS = {
    "text": "Plain text",
    "lines": "List of lines",
    "play": "Play or transcript",
    "screenplay": "Screenplay or script",
    "gutenberg": "Project Gutenberg book",
    "aozora": "Aozora Bunko book",
    "wikipedia": "Wikipedia article",
    "epub": "EPUB book",
    "html": "Web page",
    "markdown": "Markdown",
    "word": "Word or OpenDocument text",
    "pdf": "PDF",
    "xml": "XML document",
    "code": "Source code",
    "whatsapp": "WhatsApp chat",
    "telegram": "Telegram chat",
    "discord": "Discord chat",
    "facebook": "Messenger or Instagram chat",
    "slack": "Slack export",
    "chatgpt": "ChatGPT export",
    "irc": "IRC log",
    "mbox": "Mail",
    "x": "X posts",
    "mastodon": "Mastodon posts",
    "markovify": "markovify model",
    "csv": "CSV table",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "subtitles": "Subtitles",
}
"""What to call each format in front of a user."""

FORMATS = tuple(LABELS)


def check_format(format: str | None) -> None:
    if format is not None and format not in FORMATS:
        remedy = suggestion(format, FORMATS) or f" Choose from {', '.join(FORMATS)}."
        raise CorpusError(f"There is no format {format!r}.{remedy}")
