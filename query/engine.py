"""A SQLAlchemy engine over an open file."""

from collections.abc import Callable
from typing import Any

import sqlalchemy
from duckdb_sqlalchemy import ConnectionWrapper

from letterbase.query.snapshot import Snapshot


def create_engine(snapshot: Callable[[], Snapshot]) -> sqlalchemy.Engine:
    """Its connections are cursors of the open file, so they see what every other query sees."""

    def connect(record: Any) -> ConnectionWrapper:
        cursors = record.info["cursors"] = snapshot().cursors
        return ConnectionWrapper(cursors.new())

    def check_out(_: object, record: Any, __: object) -> None:
        # The file stays open for as long as a connection is in a caller's hands.
        record.info["cursors"].__enter__()
        record.record_info["held"] = record.info["cursors"]

    def check_in(_: object, record: Any) -> None:
        if held := record.record_info.pop("held", None):
            held.__exit__()

    return sqlalchemy.create_engine(
        "duckdb:///:memory:",
        creator=connect,
        poolclass=sqlalchemy.QueuePool,
        pool_events=[(check_out, "checkout"), (check_in, "checkin")],
    )
