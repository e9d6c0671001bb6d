"""The numbers of the ranking. Scores are log10 probabilities, and a price is taken from a score."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """Every tuned number of the ranking."""

    # Zipf values are uses in 10^9 words. A word that wordfreq lacks counts as this.
    least_zipf: float = 0.5
    # For each of SCOWL's sizes past 35, whose words often owe their frequency to a name (sri, dex).
    obscurity: float = 0.05
    # For a word of the vocabulary alone. Where those are candidates, obscurity costs no more than a name.
    name: float = 0.5
    short_name: float = 1.0
    possessive: float = 2.5
    # The possessives of common words are listed where they exist, so `the's` gains nothing from `the`.
    most_for_a_stem: float = -5.5
    typo: float = 3.5
    unknown_word: float = 2.0
    # A search each. A high price finds the key with the fewest, and a low one keeps a key with many names.
    outside_lexicon: tuple[float, ...] = (8.0, 3.0)
    # Most setters let no letter stand for itself.
    letter_as_itself: float = 1.0
    # Added to both the seen and the expected count, so that a pair of rare words says nothing by its absence.
    pair_prior: float = 0.5
    # Many pairs come from definitions, which start unlike prose, so they count least at a clause's start.
    pair_trust: float = 0.75
    pair_trust_at_start: float = 0.4
    # Without spaces any run of letters could pass for an unknown word, so it costs more, and each letter too.
    unknown_run: float = 4.0
    unknown_letter: float = 0.2
    # A rule's evidence counts in full up to here. Past it, it could outweigh a text that is plainly wrong.
    rule_trusted: float = 4.0
    rule_beyond: float = 0.5
    rule_to_report: float = 3.0
    # A model reads the rivals that are this close to the best, and has this share of the say.
    model_margin: float = 4.0
    model_trust: float = 0.6
    # Scores are surer than they should be. A letter is settled once it has this share of the probability.
    score_trust: float = 0.5
    settled: float = 0.9
    # A text is taken for nonsense if it costs this many times what its language's texts do, and this more.
    nonsense: float = 1.45
    nonsense_slack: float = 5.0


TUNED = Weights()
