"""The paper's aggregation in pandas or polars: chess_peer.py LIBRARY FILE [rebin]"""
import json
import math
import resource
import sys
import time

QUINTILES = ["5th", "4th", "3rd", "2nd", "1st"]
PAIRS = ["MM", "FM", "MF", "FF"]
COLUMNS = ["WhiteScore", "pair", "wElo", "bElo"]


def with_pandas(path, engine):
    import numpy as np
    import pandas as pd

    types = {"WhiteScore": "float32", "pair": "category", "wElo": "float32", "bElo": "float32"}
    games = pd.read_csv(path, usecols=COLUMNS, dtype=types, engine=engine)
    games = games.dropna(subset=["WhiteScore", "wElo", "bElo"])
    quintile = pd.qcut(games.wElo + games.bElo, 5, labels=False).to_numpy()
    pair = games.pair.cat.set_categories(PAIRS).cat.codes.to_numpy()
    kind = (quintile * 12 + pair * 3 + 2 * games.WhiteScore.to_numpy()).astype("int32")
    diff = (games.wElo - games.bElo).to_numpy().astype("int32")
    return lambda width: enumerate(np.bincount(((diff - 1) // width + 100) * 60 + kind).tolist())


def with_polars(path):
    import polars as pl

    types = {"WhiteScore": pl.Float32, "pair": pl.Enum(PAIRS), "wElo": pl.Float32, "bElo": pl.Float32}
    white, black = pl.col("wElo"), pl.col("bElo")
    games = (
        pl.scan_csv(path, schema_overrides=types)
        .select(
            diff=(white - black).cast(pl.Int16),
            level=(white + black).cast(pl.Int16),
            kind=(pl.col("pair").to_physical() * 3 + (2 * pl.col("WhiteScore")).cast(pl.UInt8)).cast(pl.Int16),
        )
        .drop_nulls()
        .collect(engine="streaming")
    )
    edges = games.select(pl.col("level").quantile(k / 5, "linear").alias(str(k)) for k in range(1, 5)).row(0)
    quintile = sum((pl.col("level") > math.floor(edge)).cast(pl.Int16) for edge in edges)
    games = games.select("diff", kind=pl.col("kind") + 12 * quintile)

    def count(width):
        key = ((pl.col("diff") - 1) // width + 100) * 60 + pl.col("kind")
        return games.lazy().group_by(key).len().collect(engine="streaming").iter_rows()

    return count


def analyse(count, width):
    """From counts by one integer key (bin, quintile, pair, result) to n, mean and sd."""
    limit = math.ceil(625 / width) * width
    sums = {}
    for key, games in count(width):
        high = (key // 60 - 99) * width
        if games and -limit < high <= limit:
            for group in ("all", QUINTILES[key % 60 // 12], PAIRS[key % 12 // 3]):
                sums.setdefault(f"{group} {high}", [0, 0, 0])[key % 3] += games
    cells = {}
    for name, (losses, draws, wins) in sums.items():
        n = losses + draws + wins
        mean = (wins + draws / 2) / n
        if n > 1:
            cells[name] = [n, mean, math.sqrt(max(0, wins + draws / 4 - n * mean**2) / (n - 1))]
    return cells


library, path = sys.argv[1:3]
count = with_polars(path) if library == "polars" else with_pandas(path, library.removeprefix("pandas-"))
result = {"cells": analyse(count, 125)}
if sys.argv[3:] == ["rebin"]:
    start = time.perf_counter()
    result = {"cells": analyse(count, 50), "rebin": time.perf_counter() - start}
usage = resource.getrusage(resource.RUSAGE_SELF)
print(json.dumps({**result, "cpu": usage.ru_utime + usage.ru_stime, "peak": usage.ru_maxrss / 1024}))
