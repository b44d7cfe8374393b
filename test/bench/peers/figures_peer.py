"""python figures_peer.py OUT: notebook 02's five figures, from the tables that it saved in OUT."""

import io
import json
import sys
import time

import matplotlib
import pandas

matplotlib.use("agg")
from matplotlib import pyplot

NAMES = ["overall", "quantiles", "versus-middle", "mixed", "pairings"]
tables = [pandas.read_csv(f"{sys.argv[1]}/tables/02-chess-paper-{name}.csv") for name in NAMES]


def draw(name, table):
    figure, axes = pyplot.subplots(figsize=(7.5, 5), layout="constrained")
    for (source, group), rows in table.groupby(["source", "group"], sort=False):
        label = f"{group}, {source}"
        if source == "published":
            axes.plot(rows.middle, rows.value, "o:", fillstyle="none", label=label)
        else:
            y = rows.score if "score" in rows else rows.value
            axes.errorbar(rows.middle, y, 1.96 * rows.se, marker="o", capsize=2, label=label)
    axes.set(xlabel="White's rating minus Black's", ylabel="White's mean score")
    axes.set_title(f"{name}\nOurs: The Week in Chess, with 95% intervals.", loc="left")
    axes.grid()
    figure.legend(loc="outside lower left", ncols=4)
    figure.savefig(io.BytesIO(), format="png", dpi=110)
    for ending in ["svg", "pdf", "png"]:
        figure.savefig(f"{sys.argv[1]}/peer-{name}.{ending}", dpi=300)
    pyplot.close(figure)


for _ in range(2):
    start = time.perf_counter()
    for name, table in zip(NAMES, tables):
        draw(name, table)
print(json.dumps({"warm": time.perf_counter() - start, "figures": len(tables)}))
