"""The bundled data that is needed whatever a file has in it. `scripts/` makes the files."""

import lzma
from importlib.resources import files

from letterbase.db.connection import Connection

_INSERT_WORDS = """
INSERT INTO offensive_words (language, word)
SELECT split_part(line, ' ', 1), split_part(line, ' ', 2) FROM unnest(string_split(?, chr(10))) AS lines(line)
"""
_INSERT_CREDIT = """
INSERT INTO sources (source, origin, licence, used_for, notice) VALUES (
    'offensive-words', 'The packages naughty-words by Shutterstock and cuss by Titus Wormer',
    'CC BY 4.0 and MIT', 'offensive_words', ?
)
"""


def load_offensive_words(connection: Connection) -> None:
    """Fill `offensive_words` afresh, and credit it in `sources`."""
    folder = files(__name__)
    lines = lzma.decompress((folder / "offensive_words.txt.xz").read_bytes()).decode()
    connection.execute("DELETE FROM offensive_words; DELETE FROM sources WHERE source = 'offensive-words'")
    connection.execute(_INSERT_WORDS, [lines])
    connection.execute(_INSERT_CREDIT, [(folder / "offensive_words.NOTICE").read_text(encoding="utf-8")])
