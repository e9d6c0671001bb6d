"""A list reads back the same in any form, and what is not understood is refused."""

import json
import random

import pytest

from letterbase.formats.accounting import Account
from letterbase.formats.files import unpack
from letterbase.formats.lexicons.word_lists import ListOptions, read_word_list
from letterbase.query import InputError

WORDS = ["brick", "chair", "lemon", "mouse", "plant", "storm"]


def read(text, **options):
    found = read_word_list(unpack(text.encode(), "list", 10**6), ListOptions(language="none", **options), len)
    return sorted(found.words)


def written(form, words):
    """A form is what stands before the entries, an entry, what stands between two, and what follows."""
    before, entry, between, after = form
    entries = (entry.replace("@", word).replace("%", str(10 + n)) for n, word in enumerate(words))
    return before + between.join(entries) + after


CODE = {
    "json records": ("[", '{"day": "2030-03-%", "game": %, "word": "@"}', ",\n", "]"),
    "no name for words": ("[", '{"day": "2030-03-%", "hidden": "@", "kind": "noun", "ok": true}', ",", "]"),
    "inner record": ("[", '{"id": %, "puzzle": {"solution": "@", "editor": "Ed Itor"}}', ",", "]"),
    "inner lists": ("[", '{"level": %, "words": ["@"]}', ",", "]"),
    "nested": ('{"meta": {"v": 1}, "words": {"list": [', '"@"', ",", "]}}"),
    "wrapped": ('{"ok": true, "data": {"items": [', '{"text": "@", "n": %}', ",", "]}}"),
    "by date": ("{", '"2030-03-%": "@"', ",", "}"),
    "records by number": ("{", '"%": {"answer": "@", "day": "Monday"}', ",", "}"),
    "by length": ("{", '"%": ["@"]', ",", "}"),
    "definitions": ("{", '"@": "a thing # or // two"', ",", "}"),
    "json lines": ("", '{"n": %, "word": "@"}', "\n", "\n"),
    "javascript": ("// It's mine\nconst history = [\n", "{ day: %, word: '@', }, // a [note", "\n", "\n];"),
    "dates": ("const days = [", "{ day: new Date(2030, 1, %), word: '@' }", ",\n", "];"),
    "typescript": (
        "import { Day } from './day'\n/* old = ['x'] */\nexport const DAYS: Day[] = [\n",
        '  { n: %, answer: "@" },',
        "\n",
        "\n] as const\n",
    ),
    "typed": ("interface Day { n: number; word: string }\nlet days = [", "{ n: %, word: `@` }", ",", "]"),
    "callback": ("load([", '{"word": "@"}', ",", "]);"),
    "default export": ("export default [", "'@'", ", ", "];"),
    "module": ("module.exports = { words: [", "'@'", ", ", "] };"),
    "set": ("const WORDS = new Set([", "'@'", ", ", "]);"),
    "python": ('"""Mine."""\nDAYS = [\n', "{'word': '@', 'hard': True, 'by': None},  # it's %", "\n", "\n]"),
    "numbered pairs": ("days = [", '[%, "@"]', ", ", "]"),
    "numbered keys": ("{", '"day%": "@"', ",", "}"),
    "python pairs": ("USES = [", "('@', %)", ", ", "]"),
    "python tuple": ("WORDS: tuple[str, ...] = (\n", "'@',", "\n", "\n)"),
    "split": ('WORDS = """\n', "@", " ", '\n""".strip().split()'),
    "split at escapes": ('const words = "', "@", "\\n", '".split("\\n");'),
    "split at a pattern": ('String[] words = "', "@", " ", '".split("\\\\s+");'),
    "split and wrapped": ("const words = `", "@", "\n", ' `.split(" ");'),
    "inline type": ("const days: Array<{ word: string }> = [", "{ word: '@' }", ",", "];"),
    "minified": ("var d=[", "{word:'@',hard:!0,by:undefined}", ",", "]"),
    "python calls": ("DAYS = [\n", "Day(word='@', on=date(2030, 1, %)),", "\n", "\n]"),
    "rows under a header": ('[["Word", "Count"],', '["@", "%"]', ",", "]"),
    "each under its date": ("[", '{"2030-03-%": {"word": "@"}}', ",", "]"),
    "inner namesakes": ("[", '{"entry": {"name": "@"}, "author": {"name": "bob"}}', ",", "]"),
    "java": ("class W {\n  static String[] WORDS = {", '"@"', ", ", "};\n}"),
    "kotlin": ("val words = listOf(", '"@"', ", ", ")"),
    "c": ("char *words[] = {", '"@"', ", ", ", NULL};"),
    "ruby": ("WORDS = %w[", "@", " ", "].freeze"),
    "r": ("words <- c(", '"@"', ", ", ")"),
    "yaml on one line": ("words: [", "@", ", ", "]"),
    "named": ("My words: ", "@", ", ", ""),
    "go": ("var words = []string{\n", '"@",', "\n", "\n}"),
}
LINES = {
    "plain": ("", "@", "\n", "\n"),
    "numbered": ("", "%. @", "\n", ""),
    "numbered tightly": ("", "%)@", "\n", ""),
    "numbered with a hash": ("", "#% @", "\n", ""),
    "counted": ("", "@ %", "\n", ""),
    "dated": ("", "2030-03-% #% @", "\n", ""),
    "archive": ("", "June %, 2030 - #% - @", "\n", ""),
    "csv": ("id,word,kind\n", "%,@,noun", "\n", ""),
    "scored": ("", "@;%", "\n", ""),
    "tsv": ("", '%\t"@"\ta thing, or two', "\n", ""),
    "defined": ("", "@ - to do it, or not", "\n", ""),
    "keyboard": ("dictionary=main:en,locale=en,description=My list\n", " word=@,f=%,flags=", "\n", ""),
    "keyboard with pairs": (
        "dictionary=main:en,version=1\n word=im,f=0,not_a_word=true\n  shortcut=am,f=whitelist\n",
        " word=@,f=%\n  bigram=x@,f=1\n  bigram=y@,f=2",
        "\n",
        "",
    ),
    "fields": ("", 'n=% text=@ note="a, b"', "\n", ""),
    "stanzas": ("", "- word: @\n  day: 2030-03-%", "\n", ""),
}
TITLES = ["", "# Mine, 2030\n", "// word list\n\n", "Favourites\n==========\n", "My list of 2030\n\n"]


@pytest.mark.parametrize("form", CODE | LINES)
def test_a_list_reads_back_the_same_in_any_form_under_any_title(form):
    chance = random.Random(form)
    for _ in range(12):
        lengths = chance.choices(range(3, 10), k=chance.choice([4, 9, 30, 80]))
        words = list(dict.fromkeys("".join(chance.choices("abcfghuxyzéñ", k=length)) for length in lengths))
        text = chance.choice(TITLES[:3] if form in CODE else TITLES) + written((CODE | LINES)[form], words)
        assert read(text.replace("\n", chance.choice(["\n", "\r\n"]))) == sorted(words), text


@pytest.mark.parametrize(
    "text",
    [
        f"const answers = {WORDS[:2]};\nconst guesses = {WORDS[2:]};",
        json.dumps({"answers": WORDS[:2], "guesses": [{"word": word} for word in WORDS[2:]]}),
    ],
)
def test_several_lists_need_a_choice(text):
    with pytest.raises(InputError, match="holds 'answers', 'guesses'"):
        read(text)
    assert (read(text, column="Guesses"), read(text, column="all")) == (WORDS[2:], WORDS)


def test_a_column_may_name_a_list_and_then_a_field():
    text = json.dumps({"pets": [{"en": "dog", "de": "Hund"}, {"en": "cat", "de": "Katze"}], "other": []})
    with pytest.raises(InputError, match="'en', 'de'"):
        read(text, column="pets")
    assert read(text, column="pets.de") == ["hund", "katze"]


@pytest.mark.parametrize(
    ("records", "column"),
    [
        ([{"en": {"word": word}, "de": {"word": word[::-1]}} for word in WORDS], "en.word"),
        (
            [
                {"month": "June", "days": [{"word": word} for word in WORDS[:3]]},
                {"month": "July", "days": [{"word": word} for word in WORDS[3:]]},
            ],
            "days.word",
        ),
    ],
)
def test_inner_fields_that_compete_are_chosen_by_their_path(records, column):
    with pytest.raises(InputError, match=f"'{column}'"):
        read(json.dumps(records))
    assert read(json.dumps(records), column=column) == WORDS


def test_ids_of_records_are_not_their_words():
    ids = [word + end for word in WORDS for end in "asyz"]
    assert read(json.dumps({key: {"word": key[:-1]} for key in ids})) == WORDS


def test_a_text_is_split_as_its_code_says():
    assert read('const words = "caf\\u00e9,ice cream,undefined".split(",")') == ["café", "undefined"]


@pytest.mark.parametrize("adding", ["words += {}", "words.extend({})"])
def test_words_that_code_adds_to_a_list_are_not_lost(adding):
    text = f"words = {WORDS[:4]}\n" + adding.format(WORDS[4:])
    with pytest.raises(InputError, match="'words', 'words 2'"):
        read(text)
    assert read(text, column="all") == WORDS


def test_a_list_keeps_its_name_across_its_type():
    text = "".join(f"const {name}: {{ word: string }}[] = [{{ word: '{name}' }}];\n" for name in WORDS)
    assert read(text, column="lemon") == ["lemon"]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"var words = {WORDS};\nwords.push('tiger');", "Left out 'tiger'"),
        ('{"monday": "brick", "tuesday": "chair"}', "Read the keys. For 'brick', 'chair'"),
        ("easy: brick chair\nhard: lemon mouse", "Read one word of each line"),
    ],
)
def test_words_that_are_passed_over_are_named(text, note):
    notes = []
    read_word_list(unpack(text.encode(), "list", 999), ListOptions(language="none"), notes.append)
    assert note in notes[0]


def test_an_objects_values_can_be_chosen():
    assert read('{"monday": "brick", "tuesday": "chair"}', column="values") == WORDS[:2]


def test_keys_are_the_words_unless_they_could_be_categories():
    keys = sorted(word + end for word in WORDS for end in "asyz")
    assert read(json.dumps(dict.fromkeys(keys, ("a thing", "an act")))) == keys
    with pytest.raises(InputError, match="column='keys'"):
        read(json.dumps(dict.fromkeys(keys, WORDS)))
    assert read(json.dumps(dict.fromkeys(keys, WORDS)), column="keys") == keys


def test_records_without_the_word_are_counted():
    file, notes = unpack(b'[{"word": "brick"}, {"word": "chair"}, {"other": "x"}]', "list", 99), []
    read_word_list(file, ListOptions(language="none"), notes.append)
    assert notes == ["Passed over 1 row with nothing in the words' column."]


def test_a_glossary_is_no_list_of_fields():
    assert read("word=a unit of speech\ngarden=a plot of land\nriver=running water") == [
        "garden",
        "river",
        "word",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('["brick" "chair", "lemon"]', "no valid JSON"),
        ("[" + '{"a":' * 700 + "1" + "}" * 700 + "]", "nested too deeply"),
        ('{"id": 1, "solution": "brick"}', "holds 'id', 'solution'"),
        ('const words = ["brick", "chair", "lem', "no valid JSON"),
        ('{"word": "brick"}\n' * 30 + '{"word": chair}\n{"word": "lemon"}', "no valid JSON"),
        ("<list>\nmine\n" + written(("", "<w>@</w>", "\n", ""), WORDS), "Most of list was not understood"),
        ("const modes = ['easy', 'hard'];\n" + written(("", "add(@);", "\n", ""), WORDS), "are in 'modes'"),
        ("Things\n" + ", ".join(WORDS), "Most of list was not understood"),
        ("module Game\n  WORDS = %w(\n" + " ".join(WORDS * 2) + "\n  )\nend", "not understood"),
        (written(("", "@:\n  kind: noun\n  rank: %", "\n", ""), WORDS), "labels that repeat"),
        (written(("", "[@]\nkind=noun\nrank=%", "\n", ""), WORDS), "labels that repeat"),
        ('{"words": "brick chair"}', "holds 'words'"),
    ],
    ids=range(12),
)
def test_what_is_not_accounted_for_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_what_is_set_aside_by_name_is_accounted_for():
    account = Account("poe.txt", "A long, long title\nthe")
    account.take("the")
    with pytest.raises(InputError, match=r"\(83%\). It starts with 'A long.* starts with 'the'. Next"):
        account.check("Next.")
    account.set_aside("title", "A long, long title")
    account.check("Next.")
    assert account.unexplained == 0
