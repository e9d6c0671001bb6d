"""A SQLAlchemy engine over an open file."""

from collections.abc import Callable

import sqlalchemy
from duckdb_sqlalchemy import ConnectionWrapper

from letterbase.db.connection import new_cursor
from letterbase.query.snapshot import Snapshot


def create_engine(snapshot: Callable[[], Snapshot]) -> sqlalchemy.Engine:
    """Its connections are cursors of the open file, so they see what every other query sees."""
    return sqlalchemy.create_engine(
        "duckdb:///:memory:",
        creator=lambda: ConnectionWrapper(new_cursor(snapshot().connection)),
        poolclass=sqlalchemy.QueuePool,
    )
