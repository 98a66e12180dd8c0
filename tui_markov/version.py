"""The program's version, as a constant, because package metadata is slow to load."""

VERSION = "0.2.0"

CORPUS_VERSION = 1
"""Of a library's corpus file, which is read both by name and by path."""
