"""Draws rate against recall for each real set."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from akin import engine
from data.sets import REAL, K
from figures import Results
from report.curves import SWEPT, curve, nines
from report.targets import SERVERS

TICKS = (0.8, 0.9, 0.99, 0.999, 1)


def draw(results: Results, file: Path) -> None:
    """Draws nothing if the run has no curve."""
    if not any(curve(results, data, contender) for data in REAL for contender in SWEPT):
        return
    picture = Figure(figsize=(11, 4.2), layout="constrained")
    panels = picture.subplots(1, len(REAL), sharey=True)
    for data, panel in zip(REAL, panels, strict=True):
        for colour, contender in enumerate(SWEPT):
            points = curve(results, data, contender)
            panel.plot(
                [nines(recall) for recall, _ in points],
                [rate for _, rate in points],
                f"C{colour}.{'--' if contender in SERVERS else '-'}",
                label=contender,
            )
        exact = results.best(data, engine.NAME, "single")
        panel.plot(nines(1), exact, "C0*", markersize=15, label=f"{engine.NAME}, exact")
        panel.set_xticks([nines(tick) for tick in TICKS], map(str, TICKS))
        panel.set(title=data, xlabel="Recall", xlim=(nines(0.7), nines(1) + 0.2), yscale="log")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel(f"Queries a second, one core, k = {K}")
    picture.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=7)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        picture.savefig(file)
