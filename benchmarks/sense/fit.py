"""Fit `tui_markov/answering/weights.tsv` to `labels.tsv`: two ridge logistic regressions.

It also prints how well they rank what they were not fitted to: other prompts, and another corpus.
"""

from itertools import groupby

import numpy as np

from benchmarks.sense import labels
from tui_markov.answering.candidates import Candidates
from tui_markov.answering.features import faults, features, merits
from tui_markov.answering.score import BASE, WEIGHTS

RIDGE = 3.0
FOLDS = 5


def examples():
    """The labels, the features' names and signs, and a row of features for each label."""
    known, tables = sorted(labels.read()), []
    for (corpus, prompt), group in groupby(known, lambda label: label[:2]):
        analysis = labels.chooser(corpus, prompt).analyse(
            Candidates.join(*map(labels.candidate_of, group))
        )
        tables.append({BASE: np.ones(len(analysis.candidates)), **features(analysis)})
    signs = {BASE: 0} | dict.fromkeys(merits(analysis), 1) | dict.fromkeys(faults(analysis), -1)
    seen = {name for table in tables for name, values in table.items() if values.any()}
    signs |= dict.fromkeys(sorted(seen - signs.keys()), 0)
    rows = [[table.get(name, 0 * table[BASE]) for name in signs] for table in tables]
    return known, signs, np.hstack([np.array(each, float) for each in rows]).T


def regress(rows, outcomes, signs):
    """Newton's method. A weight that comes out with the wrong sign is then held at 0."""
    weights, free = np.zeros(len(signs)), np.ones(len(signs), bool)
    for step in range(10):
        chances, used = 1 / (1 + np.exp(-rows @ weights)), rows[:, free]
        gradient = used.T @ (outcomes - chances) - RIDGE * weights[free]
        curvature = (used.T * (chances * (1 - chances))) @ used + RIDGE * np.eye(free.sum())
        weights[free] += np.linalg.solve(curvature, gradient)
        if step >= 3:
            free &= weights * signs >= 0
            weights[~free] = 0
    return weights


def fit(rows, grades, signs):
    """A merit may make an answer less specific, as a safe dodge does. A fault never helps."""
    sensible, signs = grades >= 2, np.array(list(signs.values()))
    specific = regress(rows[sensible], grades[sensible] == 3, np.minimum(signs, 0))
    return np.array([regress(rows, sensible, signs), specific]).T


def expected_ssa(rows, weights):
    sensible, specific = (1 / (1 + np.exp(-rows @ weights))).T
    return sensible * (1 + specific) / 2


def held_out(rows, grades, signs, groups):
    """Each row's expected SSA, by weights fitted without its group."""
    expected = np.zeros(len(rows))
    for group in np.unique(groups):
        inside = groups == group
        expected[inside] = expected_ssa(rows[inside], fit(rows[~inside], grades[~inside], signs))
    return expected


def ssa_of_best(known, expected, corpus):
    best = {}
    for number in np.argsort(expected):
        if known[number].corpus == corpus:
            best[known[number].prompt] = max(known[number].grade - 1, 0) / 2
    return np.mean(list(best.values()))


def main():
    known, signs, rows = examples()
    grades = np.array([label.grade for label in known])
    lines = [
        f"{n}\t{a:.2f}\t{b:.2f}" for n, (a, b) in zip(signs, fit(rows, grades, signs), strict=True)
    ]
    WEIGHTS.write_text("\n".join(["feature\tsensible\tspecific", *lines, ""]), encoding="utf-8")
    by_prompt = held_out(rows, grades, signs, np.array([label.prompt % FOLDS for label in known]))
    by_corpus = held_out(rows, grades, signs, np.array([label.corpus for label in known]))
    print(f"{len(known):,} labels. SSA of each prompt's best-scoring labelled candidate:")
    for corpus in labels.CORPORA:
        unseen = [ssa_of_best(known, expected, corpus) for expected in (by_prompt, by_corpus)]
        print(
            f"{corpus}: {unseen[0]:.1%} with its prompt held out, {unseen[1]:.1%} with its corpus"
        )


if __name__ == "__main__":
    main()
