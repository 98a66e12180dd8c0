"""Answer a prompt with a path through the n-gram model, in five steps.

1. `understand`: what kind of thing was said, its keywords, and the words related to them.
2. `sources`: the runs of the corpus that are on that topic, or respond in a fitting way.
3. `recombine` and `grafts`: new sentences made from two sources, and pairs of sentences.
4. `analysis`, `features` and `score`: a table of named features, with fitted weights.
5. `choose`: the best by score and `preferences`, as one of the `paths` that the inspector traces.

`material` holds what the steps know about a corpus beforehand: its `words`, their `usage`, the
`cues` of `acts`, and `related` words.
"""
