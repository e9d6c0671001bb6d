"""What a Hunspell .aff says: which entries are words, and the forms that prefixes and suffixes make.

spylls reads the settings and the flags. It cannot list words, and would compile every affix before the first.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.folding import FORMS, Folding
from letterbase.db.text import quoted

Flags = frozenset[str]

_SETTING = re.compile(
    r"(?m)^[ \t]*((?:FLAG|AF|IGNORE|OCONV|FORBIDDENWORD|FORBIDWARN|WARN|NEEDAFFIX|PSEUDOROOT|ONLYINCOMPOUND"
    r"|CIRCUMFIX|COMPLEXPREFIXES|FULLSTRIP)\b.*)"
)
# Kind, flag, what it strips, what it adds, and condition. A flag's first line has Y or N, and a count.
_AFFIX = re.compile(r"(?ma)^[ \t]*([PS]FX)[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)[ \t]*(\S*)")


class _Affix(NamedTuple):
    """`flags` allow further affixes, and mark this one as a stem's flags mark the stem."""

    flag: str
    strip: str
    add: str
    flags: Flags
    condition: str
    crosses: bool


class Affixes:
    """The rules of an .aff. Unless it is to `expand`, it has only the affixes that leave a stem as it is."""

    def __init__(self, text: str, name: str, expand: bool) -> None:
        self._name = name
        self._settings, self._context = _read_settings(text, name)
        self.flags = cache(self._flags)
        self.inflects = bool(_AFFIX.search(text))
        mark = {
            key: self._plain(flag) if isinstance(flag, str) else flag for key, flag in self._settings.items()
        }.get
        self._forbidding = {mark("FORBIDDENWORD"), mark("WARN") if mark("FORBIDWARN") else None}
        self._needs_affix, self._in_compounds = mark("NEEDAFFIX"), mark("ONLYINCOMPOUND")
        self._circumfix = mark("CIRCUMFIX")
        sides = [
            _Side(self._read_affixes(text, kind, expand), kind == "SFX", "FULLSTRIP" in self._settings)
            for kind in ("PFX", "SFX")
        ]
        # One end of a word takes two affixes, and the other end one.
        self._once, self._twice = reversed(sides) if mark("COMPLEXPREFIXES") else sides

    def without_ignored(self, text: str) -> str:
        return text.translate(self._context.ignore.tr) if self._context.ignore else text

    def forbids(self, flags: Flags) -> bool:
        return not flags.isdisjoint(self._forbidding)

    def is_word(self, stem: str, flags: Flags) -> bool:
        """A stem that needs an affix may have an empty one, as most French stems do."""
        if self._in_compounds in flags or self.forbids(flags):
            return False
        return self._needs_affix not in flags or (stem, True) in self._forms_by_one_affix(stem, flags)

    def forms(self, stem: str, flags: Flags) -> Iterator[tuple[str, bool]]:
        """Each form that the affixes make of a stem, and whether it is a word."""
        if self._in_compounds in flags:
            return
        for form, affix in self._once.applied(stem, flags):
            yield form, self._make_word(affix)
        # An affix of the other end may allow one that the stem does not.
        for form, chain in self._chains(stem, flags | self._once.allowed_by(flags)):
            is_stems_own = chain[0].flag in flags
            yield form, is_stems_own and self._make_word(None, *chain)
            if chain[-1].crosses:
                for crossed, affix in self._once.applied(form, flags | chain[0].flags | chain[-1].flags):
                    fits = affix.crosses and (is_stems_own or chain[0].flag in affix.flags)
                    yield crossed, fits and self._make_word(affix, *chain)

    def shown(self, words: Iterable[str]) -> Iterable[str]:
        """The words as OCONV writes them. Folding does most of that anyway, such as ĳ to ij."""
        pairs = self._settings["OCONV"].pairs if "OCONV" in self._settings else []
        table = {old: new for old, new in pairs if Folding(FORMS)(old) != Folding(FORMS)(new)}
        if not table:
            return words
        longest = re.compile("|".join(map(re.escape, sorted(table, key=len, reverse=True))))
        return (longest.sub(lambda old: table[old[0]], word) for word in words)

    def _forms_by_one_affix(self, stem: str, flags: Flags) -> Iterator[tuple[str, bool]]:
        yield from ((form, self._make_word(None, affix)) for form, affix in self._twice.applied(stem, flags))
        yield from ((form, self._make_word(affix)) for form, affix in self._once.applied(stem, flags))

    def _chains(self, stem: str, flags: Flags) -> Iterator[tuple[str, tuple[_Affix, ...]]]:
        for form, first in self._twice.applied(stem, flags):
            yield form, (first,)
            if first.flags:
                for longer, second in self._twice.applied(form, first.flags):
                    yield longer, (first, second)

    def _make_word(self, other: _Affix | None, *chain: _Affix) -> bool:
        """Whether a `chain` of affixes at one end, and one at the `other`, go together outside a compound."""
        is_whole = False
        for affix in (other, *chain) if other else chain:
            if self._in_compounds in affix.flags:
                return False
            is_whole = is_whole or self._needs_affix not in affix.flags
        # Half of a circumfix needs the other half. Hunspell lets the prefix pass by itself.
        is_begun = other is not None and self._circumfix in other.flags
        return is_whole and (not chain or is_begun == (self._circumfix in chain[0].flags))

    def _plain(self, flag: str) -> str:
        """Numbered flags are numbers, so 09 is 9."""
        return flag.lstrip("0") if self._context.flag_format == "num" else flag

    def _flags(self, text: str) -> Flags:
        try:
            return frozenset(map(self._plain, self._context.parse_flags(text) if text else ()))
        except KeyError:
            raise InputError(
                f"{self._name} uses the flags {quoted(text)}, which its .aff does not define. "
                "Check that the two belong together."
            ) from None

    def _read_affixes(self, text: str, wanted: str, expand: bool) -> Iterator[_Affix]:
        crosses: dict[str, bool] = {}
        lines_left: dict[str, int] = {}
        for kind, flag, strip, addition, condition in map(re.Match.groups, _AFFIX.finditer(text)):
            if kind != wanted:
                continue
            add, _, flags = addition.partition("/")
            flag = self._plain(flag)
            lines_left[flag] = lines_left.get(flag, 0) - 1
            if lines_left[flag] < 0 and addition.isdecimal():
                crosses[flag], lines_left[flag] = strip == "Y", int(addition[:9])
            elif expand or strip == add:
                strip, add = ("" if part == "0" else self.without_ignored(part) for part in (strip, add))
                yield _Affix(flag, strip, add, self.flags(flags), condition, crosses.get(flag, False))


def _read_settings(text: str, name: str) -> tuple[dict[str, Any], Any]:
    """The settings by name, and spylls' context, which reads flags in each of their forms."""
    from spylls.hunspell.readers.aff import Context, read_directive

    settings: dict[str, Any] = {"FORBIDWARN": bool(re.search(r"(?m)^FORBIDWARN", text))}
    # FLAG holds for the lines above it too.
    lines = enumerate(sorted(_SETTING.findall(text), key=lambda line: not line.startswith("FLAG")))
    context = Context()
    for _, line in lines:
        try:
            settings.update(filter(None, [read_directive(lines, line.strip(), context=context)]))
            context.flag_format, context.ignore = settings.get("FLAG", "short"), settings.get("IGNORE")
            context.parse_flags("")
        except (ValueError, TypeError, LookupError, re.error) as error:
            raise InputError(f"The .aff of {name} is not valid at {quoted(line)}.") from error
    # Only now, because in a setting a number is a flag, and not the alias of some.
    context.flag_synonyms = settings.get("AF", {})
    return settings, context


class _Side:
    """The affixes of one end of a word."""

    def __init__(self, affixes: Iterable[_Affix], at_end: bool, may_strip_all: bool) -> None:
        self._at_end, self._least_left = at_end, int(not may_strip_all)
        self._by_flag: dict[str, list[_Affix]] = defaultdict(list)
        # Only so many letters at that end decide which of a flag's affixes fit.
        self._reach: dict[str, int] = {}
        for affix in affixes:
            self._by_flag[affix.flag].append(affix)
            letters = max(len(_places(affix.condition)), len(affix.strip))
            self._reach[affix.flag] = max(letters, self._reach.get(affix.flag, 1))
        self._fitting = lru_cache(maxsize=1 << 16)(self._find_fitting)
        self._test = cache(self._compile)
        self.allowed_by = cache(self._allowed_by)

    def applied(self, word: str, flags: Flags) -> Iterator[tuple[str, _Affix]]:
        for flag in self._reach.keys() & flags:
            reach = self._reach[flag]
            for affix in self._fitting(flag, word[-reach:] if self._at_end else word[:reach]):
                cut = len(affix.strip)
                if (left := len(word) - cut) >= self._least_left:
                    yield word[:left] + affix.add if self._at_end else affix.add + word[cut:], affix

    def _find_fitting(self, flag: str, edge: str) -> list[_Affix]:
        has = edge.endswith if self._at_end else edge.startswith
        return [each for each in self._by_flag[flag] if has(each.strip) and self._test(each.condition)(edge)]

    def _compile(self, condition: str) -> Callable[[str], object]:
        pattern = "".join(_places(condition))
        return re.compile(pattern + "$" if self._at_end else "^" + pattern).search

    def _allowed_by(self, flags: Flags) -> Flags:
        return frozenset().union(*(affix.flags for flag in flags for affix in self._by_flag.get(flag, ())))


@lru_cache(maxsize=1 << 12)
def _places(condition: str) -> list[str]:
    """A regex for each letter of a condition, which knows only `.`, `[abc]` and `[^abc]`."""
    return [
        f"[{negation}{re.escape(choice)}]" if choice else "." if letter == "." else re.escape(letter)
        for negation, choice, letter in re.findall(r"\[(\^?)([^\]]+)\]|(.)", condition)
    ]
