"""The twelve checks of notebook 09 in pandas, with reading left out of the time: checks_peer.py GAMES"""
import json
import sys
import time

import numpy as np
import pandas as pd

games = pd.read_csv(sys.argv[1], parse_dates=["date"])
games["year"] = games.date.dt.year
games["sign"] = games.pair.map({"FM": 1, "MF": -1, "MM": 0})
start = time.perf_counter()


def band(values, edges):
    """Numbers the right-closed bands. An unknown value stays unknown."""
    return pd.Series(np.searchsorted(edges, values), values.index).where(values.notna())


size = len(games)
seats = pd.DataFrame({
    "player": np.r_[games.whiteId, games.blackId],
    "rating": np.r_[games.wElo, games.bElo],
    "year": np.tile(games.year, 2),
    "event": np.tile(games.event.fillna(-1), 2),
})
elsewhere = (
    seats.groupby("player").rating.transform("size")
    - seats.groupby(["player", "event"]).rating.transform("size")
)
means = seats.groupby(["player", "year"]).rating.mean()
for name, step in {"last": -1, "next": 1}.items():
    other = means.reindex(pd.MultiIndex.from_arrays([seats.player, seats.year + step])).to_numpy()
    change = step * (other - seats.rating.to_numpy())
    games[name] = band(pd.Series(change[:size] - change[size:]), [-75, -25, 0, 25, 75])
for side, part in {"w": slice(size), "b": slice(size, None)}.items():
    games[f"{side}Elsewhere"] = elsewhere.to_numpy()[part]
    games[f"{side}Activity"] = band(games[f"{side}Elsewhere"], [0, 9, 30, 100])
    age = games.year - games[f"{side}BirthYear"]
    games[f"{side}Age"] = band(age.where(age.between(1, 120)), [12, 15, 18, 21, 25, 30, 40, 50, 60])
games["level"] = band((games.wElo + games.bElo) / 2, [1800, 2000, 2200, 2400])
games["diff"] = np.ceil((games.wElo - games.bElo) / 25)
low = np.minimum(games.whiteId, games.blackId)
high = np.maximum(games.whiteId, games.blackId)
games["opponents"] = pd.factorize(low * (high.max() + 1) + high)[0]
games = games[games["diff"].between(-24, 25) & games.sign.notna()]


def view(table, keys, outcome="score"):
    stratum = table.groupby(["diff", *keys], sort=False).ngroup().fillna(-1).astype(int).to_numpy() + 1
    sign = table.sign.to_numpy()
    score = table.WhiteScore.to_numpy()
    is_men = (sign == 0) & (stratum > 0)
    men = np.bincount(stratum, is_men)[stratum]
    is_men &= men >= 2
    surplus = np.zeros(len(table))
    pull = np.zeros(len(table))
    for colour, hers in {1: score, -1: 1 - score}.items():
        value = hers if outcome == "score" else hers == {"win": 1, "draw": 0.5, "loss": 0}[outcome]
        above = value - np.bincount(stratum, value * is_men)[stratum] / np.maximum(men, 1)
        is_hers = (sign == colour) & (men >= 2)
        surplus += is_hers * above
        pull += is_men * np.bincount(stratum, is_hers)[stratum] * above / np.maximum(men, 1)
    is_mixed = (sign != 0) & (men >= 2)
    count = is_mixed.sum()
    effect = surplus.sum() / count
    psi = (surplus - is_mixed * effect - pull) / count
    by_player = np.bincount(np.r_[table.whiteId, table.blackId], np.r_[psi, psi])
    by_opponents = np.bincount(table.opponents, psi)
    clustered = (by_player**2).sum() - (by_opponents**2).sum()
    return [int(count), effect, np.sqrt((psi**2).sum()), np.sqrt(clustered)]


ages = ["wAge", "bAge"]
cells = {
    "ratings": view(games, []),
    "ages": view(games, ages),
    "level": view(games, [*ages, "level"]),
    "activity": view(games, [*ages, "wActivity", "bActivity"]),
    "regulars": view(games[(games.wElsewhere >= 10) & (games.bElsewhere >= 10)], ages),
}
for name in ["last", "next"]:
    cells[f"seen {name} year"] = view(games[games[name].notna()], ages)
    cells[f"change, {name} year"] = view(games, [*ages, name])
for outcome in ["win", "draw", "loss"]:
    cells[outcome] = view(games, [*ages, "level"], outcome)
print(json.dumps({"seconds": time.perf_counter() - start, "cells": cells}))
