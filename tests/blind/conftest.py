import pytest
from blind_games import COMBINED, OTHERS, SLOTS, VALUES
from filelock import FileLock

from letterbase.builders.blind.storing import load_game
from letterbase.builders.draft import drafting
from letterbase.db.messages import log_notices
from letterbase.query.blind.rules import Rules


@pytest.fixture(scope="session")
def house(shared_folder):
    """A file with all the games of `blind_games`, made once."""
    path = shared_folder / "house.duckdb"
    with FileLock(shared_folder / "house.lock"):
        if not path.exists():
            with drafting(path, log_notices) as draft:
                for name, rules in COMBINED.items():
                    load_game(draft, name, Rules(f"1-{VALUES}", SLOTS, **rules._asdict()))
                for name, rules in OTHERS.items():
                    load_game(draft, name, rules)
    return path
