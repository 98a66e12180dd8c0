"""The named features of a candidate answer. `weights.tsv` says what each is worth.

A feature is a flag, a count or a share, and the inspector shows its name. A *merit*'s weight for
being sensible is never negative, and a *fault*'s is never positive. A *pairing* combines a type of
prompt with a type of answer, and its weight may have either sign.
"""

import numpy as np

from tui_markov.answering import english
from tui_markov.answering.acts import YES, moves, names_of
from tui_markov.answering.analysis import ON_TOPIC, Analysis
from tui_markov.answering.candidates import GRAFT, SENTENCE, SPLICE
from tui_markov.answering.english import Class, is_any
from tui_markov.answering.grafts import frame_spans, frames_for
from tui_markov.answering.words import COLON, COMMA
from tui_markov.index.arrays import Bools, Floats

FeatureTable = dict[str, Floats | Bools]
"""Each feature by name, with a value for each candidate."""

_IT, _THE = frozenset(["it"]), frozenset(["the"])


def features(a: Analysis) -> FeatureTable:
    return merits(a) | faults(a) | pairings(a)


def merits(a: Analysis) -> FeatureTable:
    return _topic_merits(a) | _response_merits(a) | _seam_merits(a)


def faults(a: Analysis) -> FeatureTable:
    return _sense_faults(a) | _form_faults(a)


def pairings(a: Analysis) -> FeatureTable:
    """Pair the act with the answer's moves, and the stance with its most relevant clause."""
    candidates, act = a.candidates, a.meaning.act
    later = candidates.union(a.move) & ~a.first_move
    table: FeatureTable = {}
    for move in names_of(act.openers):
        table[f"meets {act.name} with {move}"] = a.first_move & moves(move) > 0
    for move in names_of(act.all_moves):
        table[f"follows up with {move}"] = later & moves(move) > 0

    is_graft = candidates.has(GRAFT)
    opening = candidates.most(np.arange(len(a.words)) * (candidates.joins == SENTENCE))
    for frame in frames_for(act.name) if is_graft.any() else ():
        is_framed = is_graft & np.isin(a.words[opening], frame_spans(a.prepared, frame)[:, 0])
        table[f"meets {a.meaning.stance} with {frame}"] = is_framed

    is_best = a.opens_clause & (a.clause_topic == candidates.spread(a.topic))
    place = candidates.most(is_best * np.arange(len(is_best)))
    opener = a.stems[np.minimum(place + (a.classes[place] == Class.CONJUNCTION), candidates.lasts)]
    says_i, says_you = (
        a.by_clause(a.among(persons))[place]
        for persons in (english.FIRST_PERSON, english.SECOND_PERSON)
    )
    clauses = {
        "a question": a.prepared.asks(a.words[place]),
        "a command": a.usage.is_open[opener] & (a.usage.verbs[opener] > 2 * a.usage.nouns[opener]),
        "a word about itself": says_i & (~says_you | a.usage.among(english.FIRST_PERSON)[opener]),
        "a word about you": says_you,
        "a general truth": np.ones(len(place), np.bool_),
    }
    first_true = np.argmax(list(clauses.values()), axis=0)
    topic = a.topic * ~is_graft
    for number, clause in enumerate(clauses):
        table[f"meets {a.meaning.stance} with {clause}"] = (first_true == number) * topic
    return table


def _topic_merits(a: Analysis) -> FeatureTable:
    candidates, meaning, stems = a.candidates, a.meaning, a.stems * ~a.is_padding
    weights = [k.weight * (0.3 if k.is_light else 1) for k in meaning.keywords]
    shares = np.array(weights) / max(sum(k.weight for k in meaning.keywords), 1)
    held, near, responding, touched = np.zeros((4, len(shares), len(candidates)))
    for n, keyword in enumerate(meaning.keywords):
        touched[n] = candidates.most(meaning.closeness[n].take(stems))
        held[n] = touched[n] == 1
        nearness = np.maximum(keyword.near, keyword.stand_ins)
        near[n] = candidates.most(nearness.take(stems)) * (1 - held[n])
        responding[n] = candidates.most(keyword.responses.take(stems))
    said_back = a.pairs_from(meaning.turned) & ~a.pairs_from(meaning.words)
    rarity = np.clip(np.log(a.prepared.closeness.ranks.take(stems) + 1) / 3 - 2, 0, 1)
    suiting = 5 * candidates.total(a.stray * meaning.gist.take(stems))
    subjects = [k.stem for k in meaning.keywords if k.template.split().index("_") < 2]
    after_the = np.roll(a.among(_THE), 1)
    return {
        "has the keywords": shares @ held,
        "has stand-ins for the keywords": shares @ near,
        "has words that respond to the keywords": shares @ responding,
        "touches the chief keyword": touched[:1].sum(axis=0),
        "touches every keyword": touched.min(axis=0, initial=1) * (len(shares) > 1),
        "has a noun as its topic word": candidates.most(a.relevance * a.usage.nouns.take(stems)),
        "has an uncommon topic word": candidates.most(a.relevance * rarity),
        "has other words that suit the topic": suiting / (candidates.total(a.stray) + 0.5),
        "grafts the chief keyword": candidates.any(a.grafted) & (held[:1].sum(axis=0) > 0),
        "grafts the prompt's subject": candidates.any(a.grafted & np.isin(stems, subjects)),
        "says what the topic is": candidates.most(a.defines),
        "says what the topic is in general": candidates.most(a.defines * ~after_the),
        "says what the chief keyword is": candidates.any(a.defines > 0.95),
        "turns the prompt's phrases round": np.minimum(candidates.total(said_back), 2),
        "has most of the prompt turned round": a.share_of(meaning.turned) * a.topic,
    }


def _response_merits(a: Analysis) -> FeatureTable:
    candidates, act, first = a.candidates, a.meaning.act, a.candidates.sentence_starts
    is_best, responds = a.first_move & moves(act.best) > 0, a.first_move > 0
    evidence = candidates.over_sentences(a.evidence) / (1 + candidates.is_pair)
    is_subject = is_any(a.classes[first], Class.SUBJECT, Class.SUBJECT_AND_VERB, Class.YOU_OR_IT)
    return {
        "responds as the prompt calls for": is_best,
        "responds passably": responds & ~is_best,
        "returns the courtesy": is_best & act.small_talk,
        "responds to just this situation": is_best & act.pointed,
        "says no more than its response": responds & ~candidates.any(a.is_free),
        "says yes and takes up the topic": (a.first_move & moves(YES) > 0) * a.topic,
        "was said after a line like the prompt": evidence,
        "was said after a line on the same subject": evidence * bool(a.meaning.keywords),
        "was the answer in this chat": evidence * a.prepared.is_chat,
        "has what people usually answer": candidates.most(a.next_lines.usual.take(a.stems)),
        "starts with its subject": candidates.over_sentences(is_subject & a.is_free[first]) > 0,
    }


def _seam_merits(a: Analysis) -> FeatureTable:
    """How well a splice's two sources agree on the grammar around their shared context."""
    candidates, words = a.candidates, a.prepared.words
    is_splice, seams = candidates.has(SPLICE), np.flatnonzero(candidates.joins == SPLICE) - 1
    sizes = seams + 1 - candidates.starts[is_splice]
    leaving, entering = a.words[seams], a.words[seams + 1] - 1
    shared = words.shared_lengths(leaving, entering, sizes)
    into = [at - words.clause_starts[words.clauses_at(at)] for at in (leaving, entering)]
    opens_both = (into[0] < shared) & (into[1] < shared)
    is_led_in = opens_both & (a.free_before[seams - shared + 1] == 0)
    values = {
        "has a seam that opens a clause": (into[0] < shared) | (into[1] < shared),
        "has a seam that opens a clause in both sources": opens_both,
        "has a seam after a form of address": is_led_in
        & (a.first_move_at[is_splice] > seams - shared),
        "has a long context at its seam": shared > 2 * a.prepared.word_size,
    }
    table = np.zeros((len(values), len(candidates)))
    table[:, is_splice] = list(values.values())
    return dict(zip(values, table, strict=True))


def _sense_faults(a: Analysis) -> FeatureTable:
    candidates, meaning, size = a.candidates, a.meaning, a.prepared.word_size
    on_topic, by_move = a.clause_topic > ON_TOPIC, a.by_clause(a.in_move)
    made, responds = candidates.union(a.cue), a.first_move > 0
    dodges = made & moves("unsure") > 0
    asks = candidates.over_sentences(a.asks & candidates.any_by_sentence(a.is_free)) > 0
    return {
        "stray words around the topic": candidates.total(a.stray * on_topic) / size,
        "stray words in its response": candidates.most(a.stray * (by_move & ~on_topic)),
        "stray words in other clauses": candidates.total(a.stray * (~by_move & ~on_topic)) / size,
        "an unknown he, she or they": a.says(english.THIRD_PERSON),
        "an unknown it, this or that": a.says(_IT) | a.says(english.CLASSES[Class.POINTER]),
        "an unknown we, here or then": a.says(english.PLURAL_PERSON)
        | a.says(english.PLACES_AND_TIMES),
        "the keyword in another form": candidates.most(a.other_form),
        "tells of the past": candidates.any(a.is_past),
        "asks a question back": asks & meaning.asks,
        "responds late": responds & (a.free_before[a.first_move_at] > 0),
        "responds to something else": candidates.any(a.other_move),
        "dodges and then takes up the topic": dodges * a.topic * ~candidates.has(GRAFT),
        "takes up the topic in old English": a.usage.is_old * a.topic * ~candidates.has(GRAFT),
    }


def _form_faults(a: Analysis) -> FeatureTable:
    candidates, words, count = a.candidates, a.prepared.words, a.candidates.over_sentences
    first, last = candidates.sentence_starts, candidates.sentence_lasts
    before, is_free = words.breaks[a.words[first] - 1], a.is_free[first]
    following = a.usage.classes[words.stems.take(a.words[last] + 1, mode="clip")]
    goes_on_anew = is_any(following, Class.CONJUNCTION, Class.SUBJECT, Class.SUBJECT_AND_VERB)
    opener = a.classes[first]
    is_dependent = is_any(opener, Class.SUBORDINATOR, Class.TO, Class.PREPOSITION)
    is_dependent |= is_any(opener, Class.QUESTION, Class.BE) & ~a.asks
    return {
        "is two sentences": candidates.is_pair,
        "is a splice": candidates.has(SPLICE),
        "is a graft": candidates.has(GRAFT),
        "more words": candidates.total(a.is_free) / 10 / a.prepared.word_size,
        "more clauses": candidates.total((a.breaks > 0) & a.is_free),
        "addresses you twice": candidates.total(a.cue & moves("address") > 0) > 1,
        "starts in the middle of a sentence": count(
            is_free * np.where(before <= COMMA, 1, (before == COLON) / 2)
        ),
        "starts with and or but": count(opener == Class.CONJUNCTION),
        "starts with a dependent word": count(is_dependent & is_free),
        "stops before its sentence is complete": count(
            (a.breaks[last] == COMMA) & ~a.in_move[last] & ~goes_on_anew
        ),
        "no verb in its clause on the topic": candidates.most(
            a.clause_topic * ~a.by_clause(a.is_verb | a.grafted)
        ),
    }
