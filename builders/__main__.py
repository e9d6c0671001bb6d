"""`python -m letterbase.builders PATH` is the default build, in a process of its own."""

import sys

from letterbase.builders.plan import build
from letterbase.db.errors import LetterbaseError
from letterbase.db.text import printable_lines

if __name__ == "__main__":
    try:
        build(sys.argv[1])
    except LetterbaseError as error:
        sys.exit(printable_lines(str(error)))
    except KeyboardInterrupt:
        sys.exit(130)
