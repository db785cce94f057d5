"""The report, in Markdown."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import inf, isnan

from tabulate import tabulate

from akin import engine, grpc
from data.sets import DISTANCES, KS, LARGE, REAL, SMALL, K
from figures import Results
from jit import SLOWING
from peers import faiss_exact, hnsw
from report.curves import SWEPT, curve, distance_of, rate_at
from report.targets import EXACT_FAISS, SERVERS, Target

MODES = ("single", "batch")
RECALLS = (0.95, 0.99, 0.999)

Row = Sequence[str | float]


def number(value: float) -> str:
    return "" if isnan(value) else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def table(title: str, labels: Sequence[str], columns: Sequence[str], rows: Iterator[Row]) -> str:
    """Leaves out the rows that have nothing but their labels, and the table if all have."""
    cells = [[c if isinstance(c, str) else number(c) for c in row] for row in rows]
    filled = [row for row in cells if any(row[len(labels) :])]
    if not filled:
        return ""
    align = ["left"] * len(labels) + ["right"] * len(columns)
    body = tabulate(filled, [*labels, *columns], "pipe", disable_numparse=True, colalign=align)
    return f"### {title}\n\n{body}\n\n"


def bound_of(target: Target) -> str:
    return f"≥ {number(target.least)}" if target.most == inf else f"≤ {number(target.most)}"


def of_targets(targets: list[Target]) -> str:
    sets = (*SMALL, LARGE[-1])

    def cell(target: Target, data: str) -> str:
        text = number(target.value(data)) if data in target.sets else ""
        return f"**{text}**" if text and target.misses(data) else text

    def row(target: Target) -> Row:
        bound = bound_of(target)
        if target.spared:
            bound += f" on {len(target.sets) - target.spared} sets"
        return [target.label, *(cell(target, data) for data in sets), bound, target.verdict]

    return table("Targets", ["Measure"], [*sets, "Target", ""], map(row, targets))


def of_exact(results: Results) -> str:
    rows: Iterator[Row] = (
        [contender, mode, *(results.best(data, contender, mode) for data in SMALL)]
        for mode, contender in product(MODES, (engine.NAME, engine.AVX2, engine.WIDE, *EXACT_FAISS))
    )
    return table(f"Exact search, k = {K}: queries a second", ["", "Calls"], SMALL, rows)


def of_each_k(results: Results) -> str:
    def cell(data: str, distance: str, mode: str, k: int) -> str:
        ours, flat = (
            results.best(data, contender, mode, k=k, distance=distance)
            for contender in (engine.NAME, faiss_exact.FLAT)
        )
        return number(ours) + ("" if isnan(ours / flat) else f" ({number(ours / flat)})")

    rows = ([*key, *(cell(*key, k) for k in KS)] for key in product(SMALL, DISTANCES, MODES))
    title = "Each k and distance: Akin's queries a second (times FAISS Flat's)"
    return table(title, ["Set", "Distance", "Calls"], [f"k = {k}" for k in KS], rows)


def of_recalls(results: Results) -> str:
    def cell(data: str, contender: str, k: int, recall: float) -> str:
        points = curve(results, data, contender, k)
        reached = points and points[-1][0] >= recall
        return number(rate_at(results, data, contender, recall, k)) if reached else ""

    sweeps = [(contender, K) for contender in SWEPT] + [(hnsw.NAME, k) for k in KS if k != K]
    rows = (
        [data, contender, str(k), *(cell(data, contender, k, recall) for recall in RECALLS)]
        for data, (contender, k) in product(REAL, sweeps)
    )
    title = "Queries a second at a recall, where the sweep reached it"
    return table(title, ["Set", "", "k"], list(map(str, RECALLS)), rows)


def of_settings(results: Results) -> str:
    cells: dict[str, dict[str, str]] = {}
    for data, contender in product(REAL, (engine.APPROXIMATE, engine.LSH)):
        for figure in results.select(data, contender, "sweep"):
            text = f"{number(figure.values['rate'])} at {figure.values['recall']:.4f}"
            label = f"LSH, {figure.setting}" if contender == engine.LSH else figure.setting
            cells.setdefault(label, {})[data] = text
    rows = ([setting, *(row.get(data, "") for data in REAL)] for setting, row in cells.items())
    title = "Akin's approximate search: queries a second at the recall reached"
    return table(title, ["Asked for"], REAL, rows)


def of_servers(results: Results) -> str:
    lines = [
        ("hnswlib's build, s", hnsw.NAME, "build", "seconds"),
        ("Import into a new process, s", grpc.NAME, "first build", "seconds"),
        ("Import into a running server, s", grpc.NAME, "build", "seconds"),
        ("Segments over the raw vectors", grpc.NAME, "build", "size_ratio"),
        ("Calibration for a target recall, s", engine.APPROXIMATE, "calibration", "seconds"),
        ("The engine's median, ms", engine.NAME, "single", "median_ms"),
        ("The engine's p99, ms", engine.NAME, "single", "p99_ms"),
        ("One client's median, ms", grpc.NAME, "single", "median_ms"),
        ("One client's p99, ms", grpc.NAME, "single", "p99_ms"),
        ("One client, queries a second", grpc.NAME, "single", "rate"),
        ("One client, in batches", grpc.NAME, "batch", "rate"),
        (f"One client, asking for recall {grpc.RECALL}", grpc.NAME, "approximate", "rate"),
        ("Saturated, queries a second", grpc.NAME, "saturated", "rate"),
        ("Saturated, share of the client's core in use", grpc.NAME, "saturated", "client_busy"),
        *((f"{peer}'s scan, queries a second", peer, "saturated", "rate") for peer in SERVERS),
        ("CPU for a query, 1 shard, ms", grpc.NAME, "saturated", "cpu_ms"),
        ("CPU for a query, 8 shards, ms", grpc.EIGHT_SHARDS, "saturated", "cpu_ms"),
        ("CPU for a query, 3 nodes, ms", grpc.THREE_NODES, "saturated", "cpu_ms"),
        ("Two cores, idle, queries a second", grpc.NAME, "idle", "rate"),
        ("Two cores, while writing, queries a second", grpc.NAME, "writing", "rate"),
    ]
    sets = (*REAL, *LARGE)
    rows: Iterator[Row] = (
        [label, *(results.best(s, who, mode, value, distance=distance_of(who)) for s in sets)]
        for label, who, mode, value in lines
    )
    return table("Servers", [""], sets, rows)


def of_replicas(results: Results) -> str:
    rows: Iterator[Row] = (
        [f.data, f.contender, f.mode, *(f.values[name] for name in ("rate", "median_ms", "p99_ms"))]
        for f in results.figures
        if f.contender in (grpc.REPLICATED, grpc.STALE) and f.mode != "build"
    )
    return table(
        "Replicas", ["Set", "Reads", ""], ["Queries a second", "Median ms", "p99 ms"], rows
    )


def of_checks(results: Results) -> str:
    checked = sum(figure.values.get("checked", 0) for figure in results.figures)
    wrong = "".join(f"\n- {figure.values['wrong']} in {figure}" for figure in results.wrong())
    return f"Of {checked:,} answers of Akin that were checked, these were wrong:{wrong or ' none.'}"


def of_compiling(results: Results) -> str:
    rows: Iterator[Row] = (
        [str(figure), figure.values["compiling"]]
        for figure in results.figures
        if figure.values.get("compiling", 0) > SLOWING
    )
    return table("Passes that the JIT compiler slowed", [""], ["Share of the time"], rows)


def markdown(results: Results, targets: list[Target]) -> str:
    sections = (
        of_exact,
        of_each_k,
        of_recalls,
        of_settings,
        of_servers,
        of_replicas,
        of_compiling,
        of_checks,
    )
    return of_targets(targets) + "".join(section(results) for section in sections) + "\n"
