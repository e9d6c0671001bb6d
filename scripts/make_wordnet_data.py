"""Write the bundled word pairs, counted in the glosses of Debian's `wordnet-base` package.

apt-get install wordnet-base && python scripts/make_wordnet_data.py
"""

import lzma
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from letterbase.builders.readers.prose import CLAUSE_BREAK

WORDNET = Path("/usr/share/wordnet")
COPYRIGHT = Path("/usr/share/doc/wordnet-base/copyright")
DATA = Path(__file__).parents[1] / "builders" / "data"


def clauses() -> Iterator[list[str]]:
    for part_of_speech in ("adj", "adv", "noun", "verb"):
        for line in (WORDNET / f"data.{part_of_speech}").read_text(encoding="ascii").splitlines():
            for clause in CLAUSE_BREAK.split(line.partition(" | ")[2].lower()):
                if words := re.findall(r"[a-z]+(?:'[a-z]+)*", clause):
                    yield words


def licence() -> str:
    text = COPYRIGHT.read_text(encoding="utf-8").partition("License: WordNet3.0\n")[2].partition("\n\n")[0]
    return re.sub(r"(?m)^\.$", "", textwrap.dedent(text)) + "\n"


def main() -> None:
    counts = Counter(pair for words in clauses() for pair in pairwise(["", *words, ""]))
    lines = (f"{first},{second},{count}\n" for (first, second), count in sorted(counts.items()))
    (DATA / "wordnet_pairs.csv.xz").write_bytes(lzma.compress("".join(lines).encode(), preset=9))
    (DATA / "wordnet.NOTICE").write_text(licence(), encoding="utf-8")
    print(f"{len(counts):,} pairs from {counts.total():,} in the text")


if __name__ == "__main__":
    main()
