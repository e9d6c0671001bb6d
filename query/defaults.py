"""The default of each option that several front ends take, and the choices where there are few."""

from typing import Final, Literal

LETTERS = "letters"
ENGLISH = "english"
FIVE_BY_FIVE = "5x5"
THREE_BY_FIVE = "3x5"

ExportFiles = Literal["parquet", "csv", "json"]
EXPORT_FILES: Final = "parquet"

BEST_SETS = 10
Statistic = Literal["word", "unused"]

Scheme = Literal["diverse", "classic"]
SCHEME: Final = "diverse"
POPULATION = 400_000
GROWTH = 100
CROSSOVER = 0.0
MAX_GENERATIONS = 2000
MAX_SECONDS = 60.0

SQL_SECONDS = 2.0
