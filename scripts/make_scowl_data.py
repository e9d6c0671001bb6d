"""Write the bundled English words from Debian's `scowl` package.

apt-get install scowl && python scripts/make_scowl_data.py
"""

import lzma
import re
import shutil
from pathlib import Path

LISTS = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parents[1] / "db" / "data"


def smallest_sizes() -> dict[str, int]:
    """Each plain a-to-z word of the common, American and British lists, and the smallest list with it."""
    sizes: dict[str, int] = {}
    for spelling in ("english", "american", "british"):
        for path in LISTS.glob(f"{spelling}-words.*"):
            size = int(path.suffix[1:])
            for word in re.findall(rb"(?m)^[a-z]+$", path.read_bytes()):
                sizes[word.decode()] = min(size, sizes.get(word.decode(), size))
    return sizes


def main() -> None:
    sizes = smallest_sizes()
    if not sizes:
        raise SystemExit(f"There are no word lists in {LISTS}. Install Debian's scowl package.")
    lines = (f"{word} {size}\n" for word, size in sorted(sizes.items()))
    (DATA / "scowl.txt.xz").write_bytes(lzma.compress("".join(lines).encode(), preset=9))
    shutil.copyfile(NOTICE, DATA / "scowl.NOTICE")
    print(f"{len(sizes):,} words")


if __name__ == "__main__":
    main()
