"""Answer a prompt with a path through the n-gram model, in five steps.

1. `understand`: the prompt's act (such as a greeting), its keywords, and words related to them.
2. `sources`: the runs of the corpus that are on that topic, or that suit the act.
3. `recombine` and `grafts`: new sentences made from two sources, and pairs of sentences.
4. `analysis`, `features` and `score`: a table of named features, with fitted weights.
5. `choose`: the best by score and `preferences`, which `paths` turns into steps.

`prepared` holds what is computed once for a corpus: its `words`, their `usage`, the `cues` of
`acts`, and `related` words. `tables` makes and caches those. `next_lines` finds what was said after
lines like the prompt.
"""
