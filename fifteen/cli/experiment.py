"""Run an experiment, or resume or extend one."""

from argparse import ArgumentParser, Namespace
from textwrap import fill

from fifteen._support.progress import note

EXAMPLES = """\
  fifteen experiment ties --out results/ties
  fifteen experiment mine.toml --out results/mine --jobs 4
  fifteen experiment maps --out results/maps --by bucket
  fifteen experiment korf100 --out results/korf --scheduler tcp://127.0.0.1:8786

shipped experiments:
  textbook, accuracy, reparenting, ties, weights, maps,
  korf100, heuristics, pattern-databases, antipodes, 24-puzzle
"""
BOUNDS = ["mean_bound", "generated_at_least"]
OVER_COMPARED = ["compared", "length", "expanded", "generated"]
PUBLISHED = ["published_length", "published_generated"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("experiment", metavar="NAME|FILE.toml")
    parser.add_argument("--out", metavar="DIR", required=True, help="the folder for the results")
    parser.add_argument("--jobs", metavar="N", type=int, help="processes (default: all cores)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler to run on instead")
    parser.add_argument("--by", metavar="COLUMN", help="break the tables down, as by bucket")
    parser.add_argument(
        "--rerun-changed", action="store_true", help="redo the runs of functions that you changed"
    )


def run(arguments: Namespace) -> int:
    from fifteen import experiments
    from fifteen.experiments.summaries import caveats

    try:
        runs = experiments.run(
            arguments.experiment,
            arguments.out,
            jobs=arguments.jobs,
            scheduler=arguments.scheduler,
            rerun_changed=arguments.rerun_changed,
        )
    except KeyboardInterrupt:
        note(f"The finished rows are kept in {arguments.out}, and the same command resumes.")
        raise
    if title := runs.attrs["specification"]["title"]:
        print(title, end="\n\n")
    print(experiments.report(runs, by=arguments.by), end="\n\n")
    is_cut = (runs["status"] == "limit").any()
    columns = ["runs", "limit", "mean_h", *BOUNDS * int(is_cut), *OVER_COMPARED, *PUBLISHED]
    if runs["problem"].ne("").any():
        columns[columns.index("length")] = "cost"
    table = experiments.summary(runs, by=arguments.by)
    table = table.filter(columns).dropna(axis="columns", how="all")
    print(table.to_string(float_format="{:,.1f}".format, na_rep="-"))
    if table["compared"].any():
        means = "The columns after `compared` are means over the problems that every search solved."
        print(f"\n{fill(f'{means} {caveats(runs)}' if is_cut else means, 100)}")
    print(f"\nThe rest is in {arguments.out}.")
    return 0
