"""The suite's report, in Markdown."""

from collections.abc import Iterator
from itertools import product

from distances import filters, multistep
from distances.java import AKIN
from distances.targets import RACES, best_rate, filter_cost, find, per_query
from figures import Results
from report.tables import MODES, Row, bound_of, of_checks, of_compiling, table
from report.targets import Target


def of_targets(targets: list[Target]) -> str:
    rows: Iterator[Row] = ([t.label, t.value(t.sets[0]), bound_of(t), t.verdict] for t in targets)
    return table("Targets", ["Measure"], ["Figure", "Target", ""], rows)


def of_rates(results: Results) -> str:
    def rows() -> Iterator[Row]:
        for data, distance, *_ in RACES:
            timed = (f for f in find(results, data, distance) if f.mode in MODES)
            for contender, setting in dict.fromkeys((f.contender, f.setting) for f in timed):
                facts = {"contender": contender, "setting": setting}
                rates = (best_rate(find(results, data, distance, mode=m, **facts)) for m in MODES)
                yield [f"`{distance}`", data, ", ".join(filter(None, facts.values())), *rates]

    return table("Queries a second", ["", "Set", "Contender"], ["Single", "Batch"], rows())


def of_filters(results: Results) -> str:
    def row(data: str, mode: str, setting: str) -> Row:
        kinds = ((AKIN, setting), (filters.UNFILTERED, ""), (filters.SCAN, setting))
        found = (find(results, data, "filter", mode=mode, contender=c, setting=s) for c, s in kinds)
        cost = filter_cost(results, data, setting, mode=mode)
        return [data, mode, setting, *map(best_rate, found), cost]

    keys = product(filters.SETS, MODES, [*filters.INDEPENDENT, filters.ELSEWHERE])
    columns = ["Filtered", "Unfiltered", "Scan of the matches", "Time over the faster"]
    rows = (row(*key) for key in keys)
    return table("Filters: queries a second", ["Set", "Calls", "Matches"], columns, rows)


def of_multistep(results: Results) -> str:
    def rows() -> Iterator[Row]:
        for theirs in (f for f in results.figures if f.contender == multistep.KFS):
            ours = find(
                results,
                theirs.data,
                theirs.distance,
                contender=multistep.SK98,
                setting=theirs.setting,
            )
            counts = per_query(ours), per_query([theirs])
            times = 1e3 / best_rate(ours), 1e3 / best_rate([theirs])
            factors = counts[1] / counts[0], times[1] / times[0]
            yield [theirs.data, theirs.setting, *counts, factors[0], *times, factors[1]]

    columns = ["Akin's candidates", "KFS+96's", "Factor", "Akin's ms", "KFS+96's", "Factor"]
    return table("SK98 against KFS+96", ["Set", "Filter"], columns, rows())


def of_explanations(results: Results) -> str:
    plan = "rows under "
    rows: Iterator[Row] = (
        [
            f"`{f.distance}`",
            ", ".join(filter(None, (f.data, f.setting))),
            ", ".join(name.removeprefix(plan) for name in f.values if name.startswith(plan)),
            per_query([f], "rows"),
            per_query([f]),
        ]
        for f in results.figures
        if f.mode == "explain"
    )
    title = "What `explain` shows for an average query"
    return table(title, ["", "Set", "Plan"], ["Rows", "True distances"], rows)


def markdown(results: Results, targets: list[Target]) -> str:
    sections = (of_rates, of_filters, of_multistep, of_explanations, of_compiling, of_checks)
    return of_targets(targets) + "".join(section(results) for section in sections) + "\n"
