"""What comes with a puzzle when it is pasted: clue lines, the code around a list, and letters spaced out."""

import ast
import json
import re
import warnings

import regex

_LABEL = r"(?:[\p{L}'’]+ ){0,3}(?:clue|hint|given|key)s?(?: is)?\s*[-:–—]?\s*"
_SYMBOL, _LETTER = r"""["'“‘]?(\p{L}|\d{1,3})["'”’]?""", r"""["'“‘]?(\p{L})["'”’]?"""
_EQUALS = r"\s*(?:=>?|->|→| (?:equals|is|stands for|represents|means) )"
_PAIR_OF = rf"(?|{_SYMBOL}{_EQUALS}|(\w{{2,30}}) ?=)\s*{_LETTER}(?!\w)"
_PAIR = regex.compile(f"(?i){_PAIR_OF}")
_PAIRS = rf"{_PAIR_OF}(?:(?:[ ,;]+| and |, and ){_PAIR_OF})*"
_CLUE_LINE = regex.compile(rf"(?i)\s*[(\[]?(?:{_LABEL})?{_PAIRS}[.)\]\s]*")
_CLUE_AT_END = regex.compile(rf"(?i)(?<=\s)[(\[]?(?:today['’]s )?(?:clue|hint)s? ?: *{_PAIRS}[.)\] ]*$")
_LONGEST_CLUE = 300

_ASSIGNMENT = re.compile(
    r"\s*[A-Za-z_$@][\w$.:<>\[\], ]{0,80}?(?:=|<-)\s*(?:new [\w\[\]]+ ?|[\w.]+!?(?=[(\[]))?(?=[(\[{])"
)
_LONGEST_LITERAL = 100_000


def without_clues(text: str) -> tuple[str, list[tuple[str, str]]]:
    """The text with its clues above and below made blank, and their pairs of a symbol and a letter."""
    lines = text.split("\n")
    filled = [number for number, line in enumerate(lines) if line.strip()]
    clues = []
    for end in (0, -1):
        while len(filled) > 1 and is_clue(lines[filled[end]]):
            number = filled.pop(end)
            clues.append(lines[number])
            lines[number] = ""
    if filled and (
        clue := _CLUE_AT_END.search(last := lines[filled[-1]], pos=max(0, len(last) - _LONGEST_CLUE))
    ):
        clues.append(clue[0])
        lines[filled[-1]] = last[: clue.start()]
    pairs = [pair for clue in clues for pair in _PAIR.findall(regex.sub(f"(?i)^\\W*{_LABEL}(?!=)", "", clue))]
    return "\n".join(lines), pairs


def is_clue(line: str) -> bool:
    return len(line) <= _LONGEST_CLUE and bool(_CLUE_LINE.fullmatch(line))


def without_code(text: str) -> str:
    """A list as a program has it, such as `grid = [(1, 2), (2, 3),];`, as JSON. Other text stays as it is."""
    assignment = _ASSIGNMENT.match(text)
    if not assignment and not re.match(r"\s*[(\[{]\s*[(\[{'\"#/]", text):
        return text
    code = text[assignment.end() if assignment else 0 :].strip().rstrip(";")
    code = re.sub(r"(?m)(?<=[\s,])//.*$", "", code)
    if re.match(r"\{\s*\{", code):
        code = code.replace("{", "[").replace("}", "]")
    # Python reads neither another language's word for nothing, nor a number with a leading zero.
    literal = re.sub(
        r"(?<=[\s,\[(])(?:(null|nil)(?=[\s,\])])|0+(?=\d+[\s,\])]))",
        lambda hit: "None" if hit[1] else "",
        code,
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = ast.literal_eval(literal[:_LONGEST_LITERAL])
        if isinstance(rows, list | tuple):
            return json.dumps(rows, ensure_ascii=False)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        pass
    return code if assignment else text


def closed_up(text: str) -> str | None:
    """`A B C   D E` as `ABC DE`, if the text is single letters with wider gaps between its words."""
    if regex.search(r"\w\w|\t", text) or 2 * len(regex.findall(r"\p{L}", text)) <= len("".join(text.split())):
        return None
    gaps = set(map(len, regex.findall(r"(?<=\S) +(?=\S)", text)))
    if len(gaps) < 2 or not regex.search(rf"\p{{L}} {{{min(gaps)}}}\p{{L}}", text):
        return None
    return re.sub(" +", lambda gap: " " * (len(gap[0]) > min(gaps)), text)
