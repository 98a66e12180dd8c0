"""Next-token distributions over an index, and the walks that draw from them.

Read `backoff` first. Here a `token` is an id in the index's vocabulary.
"""
