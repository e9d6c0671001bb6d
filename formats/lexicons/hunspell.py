"""The words of a Hunspell dictionary: a .dic of stems with flags, and an .aff that says what they mean."""

import math
import random
import re
from collections.abc import Iterable, Iterator

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import examples
from letterbase.formats.decoding import Notify, decoded
from letterbase.formats.files import File
from letterbase.formats.lexicons.affixes import Affixes, Flags
from letterbase.formats.lexicons.blocks import MAX_ENTRIES, Lines, ListOptions

# After a stem may come /FLAGS, and then fields such as po:noun, or their number in the .aff.
_FIELDS = re.compile(r"\t| +\w\w:")
_FLAGS = re.compile(r"(?<!\\)/")
_FLAGGED = re.compile(r"(?m)^[^\s/]+/\w")
_SCORED = re.compile(r"(?m)^[^\s/][^/\t\n]*(?:;|[, ]\d+$)")
_ENCODING_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620", "utf8": "utf-8"}
# After this many forms, their number so far tells how many there will be, to within this share.
_FORMS_TO_JUDGE_BY = 300_000
_SAMPLING_ERROR = 0.15
# Forms that are repeats, or no words, take time too.
_TRIES_A_WORD = 5


def is_dictionary(text: str, suffix: str) -> bool:
    """Whether text is a .dic by its content. Lists of other forms have that suffix too."""
    top = re.match(r"\s*([0-9]{1,9})[ \t]*\n", text)
    if suffix == ".dic":
        is_scored = 2 * len(_SCORED.findall(text[:1000])) > text[:1000].count("\n")
        return not is_scored and bool(top or _FLAGGED.search(text))
    return bool(top and 2 * int(top[1]) >= text.count("\n") and _FLAGGED.search(text))


def bare_stems(lines: Lines, name: str, expand: bool, notify: Notify) -> Iterator[str]:
    _check_needs_no_rules(lines, f"{name} is a Hunspell dictionary without its .aff", expand, notify)
    return (stem for stem, _ in _stems(lines))


def dictionary_words(file: File, aff: bytes, options: ListOptions, notify: Notify) -> Iterator[str]:
    """All the forms that are words, or without `options.expand` only the stems that are."""
    text, rules = _texts(file, aff, options.encoding, notify)
    if not aff.strip():
        lack = f"The .aff of {file.name} is empty"
        _check_needs_no_rules(Lines(_plain_lines(text)), lack, options.expand, notify)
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


def _check_needs_no_rules(lines: Lines, lack: str, expand: bool, notify: Notify) -> None:
    """Flags mean nothing without an .aff, so entries that have them are read only if stems are asked for."""
    if not any(flags for _, flags in _stems(lines)):
        return
    if expand:
        raise InputError(
            f"{lack}, so its words cannot be inflected. Put the .aff in the same folder or archive, under "
            f"the same name. Or use {option('expand', False)} to take each entry for a word."
        )
    notify(f"{lack}, so any misspellings and parts of words that it lists are taken for words.")


def _texts(file: File, aff: bytes, encoding: str | None, notify: Notify) -> tuple[str, str]:
    """The .dic and the .aff, in the encoding that SET names. Without one, Hunspell reads ISO 8859-1."""
    declared = re.search(rb"(?:^|[\r\n]|\xef\xbb\xbf)[ \t]*SET[ \t]+([!-~]+)", aff)
    name = declared[1].decode().lower() if declared else "iso8859-1"
    if (name := _ENCODING_NAMES.get(name, name)) == "utf-8" and not encoding and not _is_utf8(aff):
        # The words are UTF-8, but the flags are single bytes.
        return file.data.decode(errors="surrogateescape"), aff.decode(errors="surrogateescape")
    files = (file, File(f"The .aff of {file.name}", ".aff", aff))
    dictionary, rules = (decoded(each, encoding, notify, None if name == "utf-8" else name) for each in files)
    return dictionary, rules


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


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
            if is_word:
                forms.add(form)
            made = max(words + len(forms), tried / _TRIES_A_WORD)
            if made > _FORMS_TO_JUDGE_BY and _foresees_too_many(made, done, len(stems)):
                raise LimitError(
                    f"The affixes of {name} make more than the limit of {MAX_ENTRIES:,} entries. "
                    f"Use {option('expand', False)} to load only its stems."
                )
        words += len(forms)
        yield from forms


def _foresees_too_many(forms: float, done: int, stems: int) -> bool:
    """Judge by the `forms` of `done` stems. The margin for error shrinks as the sample grows, to none."""
    margin = _SAMPLING_ERROR * math.sqrt(_FORMS_TO_JUDGE_BY / forms) * (1 - done / stems)
    return stems + forms / done * stems > (1 + margin) * MAX_ENTRIES
