"""The expected gaps of the best one and the best ten, by shuffling the sexes: top_peer.py COUNTS"""
import json
import sys
import time

import numpy as np
import pandas as pd

SHUFFLES = 10_000

counts = pd.read_csv(sys.argv[1]).query("selection == 'all players'")
ratings = np.repeat(counts.rating.to_numpy(), counts.men + counts.women)
is_woman = np.arange(len(ratings)) < counts.women.sum()
random = np.random.default_rng(1)

start = time.perf_counter()
gaps = np.empty((SHUFFLES, 2))
for shuffle in range(SHUFFLES):
    random.shuffle(is_woman)
    # The ratings fall along the list, so each sex's first ten are its best.
    leads = ratings[np.flatnonzero(~is_woman)[:10]] - ratings[np.flatnonzero(is_woman)[:10]]
    gaps[shuffle] = leads[0], leads.mean()
seconds = time.perf_counter() - start

se = gaps.std(axis=0) / np.sqrt(SHUFFLES)
print(json.dumps({"seconds": seconds, "expected": list(gaps.mean(axis=0)), "se": list(se)}))
