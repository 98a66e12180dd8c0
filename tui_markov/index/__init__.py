"""Turn a corpus into arrays that find the occurrences of any context, at any order."""
