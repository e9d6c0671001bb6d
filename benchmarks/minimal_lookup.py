"""The least that a typer program can do to make one lookup: the baseline of the CLI's latency."""

import duckdb
import typer


def main(path: str, board: str, draw: str) -> None:
    connection = duckdb.connect(path, read_only=True)
    print(connection.execute("FROM blind_moves WHERE board = ? AND draw = ?", [board, draw]).fetchall())


if __name__ == "__main__":
    typer.run(main)
