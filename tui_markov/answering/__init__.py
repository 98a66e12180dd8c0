"""Answer a prompt with a path through the n-gram model, in five steps.

1. `understand`: what kind of thing was said, its keywords, and the words related to them.
2. `sources`: the runs of the corpus that are on that topic, or respond in a fitting way.
3. `recombine`: new sentences, spliced where two sources share a context, and pairs of sentences.
4. `features` and `score`: a table of named features, with fitted weights.
5. `choose`: the best that the settings allow, as `paths` that the inspector can trace.

`material` holds what the steps know about a corpus beforehand: its `words`, their `usage`, the
cues of `acts`, and `related` words.
"""
