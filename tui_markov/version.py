"""The program's version, as a constant, because package metadata is slow to load."""

VERSION = "0.1.0"
