"""The words of a Hunspell dictionary: a .dic of stems with flags, and an .aff that says what they mean."""

import random
import re
from collections.abc import Iterable, Iterator

from letterbase.builders.decoding import Notify, decoded, unicode_text
from letterbase.builders.files import File
from letterbase.builders.lexicons.affixes import Affixes, Flags
from letterbase.builders.lexicons.blocks import Lines
from letterbase.builders.lexicons.options import MAX_ENTRIES, ListOptions
from letterbase.db.errors import LimitError
from letterbase.db.messages import option
from letterbase.db.text import examples

# After a stem may come /FLAGS, and then fields such as po:noun, or their number in the .aff.
_FIELDS = re.compile(r"\t| +\w\w:")
_FLAGS = re.compile(r"(?<!\\)/")
_FLAGGED = re.compile(r"(?m)^[^\s/]+/\w")
_SCORED = re.compile(r"(?m)^[^\s/][^/\t\n]*(?:;|[, ]\d+$)")
_ENCODING_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620", "utf8": "utf-8"}
# After this many forms, their number so far tells well enough how many there will be.
_FORMS_TO_JUDGE_BY = 300_000
# Forms that are repeats, or no words, take time too.
_TRIES_A_WORD = 5


def is_dictionary(text: str, suffix: str) -> bool:
    """Whether text is a .dic by its content. Lists of other forms have that suffix too."""
    top = re.match(r"\s*([0-9]{1,9})[ \t]*\n", text)
    if suffix == ".dic":
        is_scored = 2 * len(_SCORED.findall(text[:1000])) > text[:1000].count("\n")
        return not is_scored and bool(top or _FLAGGED.search(text))
    return bool(top and 2 * int(top[1]) >= text.count("\n") and _FLAGGED.search(text))


def bare_stems(lines: Iterable[str], name: str, notify: Notify) -> Iterator[str]:
    notify(
        f"{name} is a Hunspell dictionary without its .aff, so the misspellings and parts of words that it "
        "may list are taken for words, and no word is inflected. Put the .aff beside it."
    )
    return (stem for stem, _ in _stems(lines))


def dictionary_words(file: File, aff: bytes, options: ListOptions, notify: Notify) -> Iterator[str]:
    """The stems that are words by themselves, or with `options.expand` all the forms that are."""
    if not aff.strip():
        notify(f"The .aff of {file.name} is empty, so every entry is taken for a word.")
    text, rules = _texts(file, aff, options.encoding, notify)
    affixes = Affixes(_plain_lines(rules), file.name, options.expand)
    stems = [
        (affixes.without_ignored(stem), affixes.flags(flags))
        for stem, flags in _stems(Lines(_plain_lines(text)))
    ]
    # Of entries that are spelled alike, Hunspell forbids the word only if the first one does.
    forbidden = {stem: affixes.forbids(flags) for stem, flags in reversed(stems)}
    words = {stem for stem, flags in stems if affixes.is_word(stem, flags) and not forbidden[stem]}
    kept = set(map(str.lower, words))
    if left_out := list(dict.fromkeys(stem.lower() for stem, _ in stems if stem.lower() not in kept)):
        notify(
            f"Left out {len(left_out):,} that the .aff marks as forbidden or as only parts of words: "
            f"{examples(left_out)}."
        )
    if options.expand:
        banned = {stem for stem in forbidden if forbidden[stem]}
        banned.update(_inflected([each for each in stems if affixes.forbids(each[1])], affixes, file.name))
        forms = _inflected([each for each in stems if not affixes.forbids(each[1])], affixes, file.name)
        yield from affixes.shown(form for form in forms if form not in banned and form not in words)
    elif affixes.inflects:
        notify(f"Read only the stems. For their inflected forms too, use {option('expand', True)}.")
    yield from affixes.shown(sorted(words))


def _texts(file: File, aff: bytes, encoding: str | None, notify: Notify) -> tuple[str, str]:
    """The .dic and the .aff in the encoding that SET names, unless an editor has made one Unicode since."""
    declared, rules = _declared_encoding(aff), unicode_text(aff)
    if declared == "utf-8" and rules is None and not encoding:
        # The words are UTF-8, but the flags are single bytes.
        return file.data.decode(errors="surrogateescape"), aff.decode(errors="surrogateescape")
    legacy = encoding or (None if declared == "utf-8" else declared)
    is_unicode = not encoding and unicode_text(file.data) is not None
    text = decoded(file, None if is_unicode else legacy, notify)
    return text, rules or decoded(File(f"The .aff of {file.name}", ".aff", aff), legacy or "latin-1", notify)


def _declared_encoding(aff: bytes) -> str | None:
    declared = re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*SET[ \t]+([!-~]+)", aff)
    name = declared[1].decode().lower() if declared else ""
    return _ENCODING_NAMES.get(name, name) or None


def _plain_lines(text: str) -> str:
    """Less than `tidy` does, because any other character may be a flag."""
    return text.removeprefix("\ufeff").replace("\r", "\n")


def _stems(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each entry's stem, and its flags as they are written."""
    for number, line in enumerate(lines):
        if line[0] not in "\t#/" and (number or not line.split()[0].isdecimal()):
            stem, *flags = _FLAGS.split(_FIELDS.split(line, maxsplit=1)[0], maxsplit=1)
            if stem := stem.strip():
                yield stem.replace("\\/", "/"), "".join(flags).partition(" ")[0]


def _inflected(stems: list[tuple[str, Flags]], affixes: Affixes, name: str) -> Iterator[str]:
    """The stems' forms. They are made in a shuffled order, so that too many are foreseen after a few."""
    tried = words = 0
    for done, (stem, flags) in enumerate(random.Random(0).sample(stems, len(stems)), 1):
        forms: set[str] = set()
        for form, is_word in affixes.forms(stem, flags):
            tried += 1
            made = max(words + len(forms), tried / _TRIES_A_WORD)
            if made > _FORMS_TO_JUDGE_BY and made / done * len(stems) > 1.15 * MAX_ENTRIES:
                raise LimitError(
                    f"The affixes of {name} make more than the limit of {MAX_ENTRIES:,} entries. "
                    f"Without {option('expand', True)}, its stems are loaded."
                )
            if is_word:
                forms.add(form)
        words += len(forms)
        yield from forms
