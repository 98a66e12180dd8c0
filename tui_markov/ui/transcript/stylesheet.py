"""The transcript's shades. Its lines are drawn by hand, so each is a component class."""

import re

CSS = """
Transcript {
    height: 1fr;
    padding: 0 0 0 1;
    background: $background;
    color: $foreground;
    overflow: hidden auto;
    scrollbar-size-vertical: 1;
    scrollbar-gutter: stable;
    scrollbar-background: $background;

    & > .transcript--user-name { color: $text-accent; }
    & > .transcript--bot-name { color: $text-primary; }
    & > .transcript--note-name { color: $text-secondary; }
    & > .transcript--user-text, & > .transcript--bot-text { color: $foreground; }
    & > .transcript--note-text { color: $foreground 70%; }
    & > .transcript--label { color: $foreground 55%; }

    & > .transcript--run-0 { color: $text-primary; background: $primary 15%; }
    & > .transcript--run-1 {
        color: $text-warning; background: $warning 15%; text-style: underline;
    }
    & > .transcript--run-2 { color: $text-success; background: $success 15%; text-style: bold; }
    & > .transcript--run-3 {
        color: $text-error; background: $error 15%; text-style: bold underline;
    }

    & > .transcript--level-0 { color: $foreground 75%; }
    & > .transcript--level-1 { color: $text-success; text-style: bold; }
    & > .transcript--level-2 {
        color: $text-warning; background: $warning 12%; text-style: underline;
    }
    & > .transcript--level-3 {
        color: $text-error; background: $error 20%; text-style: bold underline;
    }

    & > .transcript--cursor {
        color: $text-accent; background: $background; text-style: bold reverse;
    }
    & > .transcript--selection { color: $foreground; background: $primary 45%; }
    &:nocolor > .transcript--selection, &:ansi > .transcript--selection {
        background: $background; text-style: reverse;
    }
}
"""

COMPONENTS = set(re.findall(r"transcript--[\w-]+", CSS))
