"""A macro whose cost the caller decides answers, or names its limit, within 2 GB in any client."""

import pytest
from clients import INSTALLED, PYTHON_CLIENTS, outcomes_and_peak_bytes

FIVE_LETTER_WORDS = "(SELECT list(word) FROM words WHERE lexicon = 'english' AND length = 5)"
QUICK = {
    "FROM solve_rows(['abcde', 'fghij', 'klmno'])": "5,000,000 partial keys",
    "FROM (VALUES (['abcde', 'fghij'])) t(rows), solve_rows(rows)": "5,000,000 partial keys",
    "FROM solve_rows(['abc', 'def'] || list_transform(range(500), lambda n: 'abc'))": "50,000,000 characters",
    "FROM solve_rows(repeat('abc' || chr(10), 5000))": "10,000 characters",
    f"FROM opener_quality({FIVE_LETTER_WORDS})": "5,000,000 guesses times answers",
    "FROM count_sets('3x9', min_letters := 9)": "7,000,000 search steps",
}
SLOW = {
    "FROM find_sets('3x9', min_letters := 9)": "3,000,000 search steps",
    "FROM count_sets('5x5', min_letters := 15)": "7,000,000 search steps",
    "FROM (VALUES ('3x9')) t(shape), count_sets(shape, min_letters := 9)": "7,000,000 search steps",
    "FROM find_sets('4x5') LIMIT 3": "5,000,000 words",
    "SELECT sets FROM count_sets('4x5')": "[(13962421,)]",
}
# The largest search that the docs show.
PANGRAMS = {"SELECT sets FROM count_sets('pangram')": "[(20790356,)]"}


@pytest.mark.parametrize(
    ("client", "expected"),
    [
        pytest.param(INSTALLED, QUICK, id="quick"),
        pytest.param(INSTALLED, SLOW | PANGRAMS, id="slow", marks=pytest.mark.thorough),
        *(pytest.param(name, QUICK | SLOW, id=name, marks=pytest.mark.thorough) for name in PYTHON_CLIENTS),
    ],
)
def test_a_search_answers_or_names_its_limit(built, client, expected):
    outcomes, peak = outcomes_and_peak_bytes(client, built, expected)
    for (query, wanted), outcome in zip(expected.items(), outcomes, strict=True):
        assert wanted in outcome, query
    assert peak < 2e9
