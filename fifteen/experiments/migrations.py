"""Bring an older folder to today's format, a version at a time. Nothing else knows of them."""

from typing import Any

from fifteen.experiments import rows
from fifteen.experiments.board_sets import set_name
from fifteen.experiments.pairing import SEVERAL_SETS
from fifteen.experiments.rows import SEARCH, Cells
from fifteen.experiments.searches import OPTIONS, option_cells
from fifteen.experiments.spec import listed
from fifteen.heuristics.partitions import NAMED_PARTITIONS
from fifteen.solver.algorithms import SEARCHES

FORMAT_VERSION = 3
Manifest = dict[Any, Any]


def migrate(manifest: Manifest, cells: Cells) -> Cells:
    """Change the manifest in place, and give the new cells."""
    for version, step in (1, _from_1), (2, _from_2):
        if manifest["format_version"] == version:
            rows.require(cells, [*SEARCH, "length", "distance"])
            cells = step(manifest, cells)
            manifest["format_version"] += 1
    return cells


def _from_1(manifest: Manifest, cells: Cells) -> Cells:
    """Version 2 lists the searches, and says which set a board is from and where a search ran."""
    spec = manifest["specification"]
    manifest["searches"] = [
        parts | {"search": "", "budget": spec.get("budget", {})}
        for parts in cells[SEARCH].drop_duplicates().to_dict("records")
    ]
    tables = listed(spec["boards"])
    in_engine = cells["heuristic"].isin(["manhattan", *NAMED_PARTITIONS])
    in_engine &= cells["algorithm"].isin([name for name, row in SEARCHES.items() if row.compiled])
    return _with_columns(
        cells,
        board_set=rows.as_text(set_name(tables[0])) if len(tables) == 1 else SEVERAL_SETS,
        ran_in=in_engine.map({True: "engine", False: "python"}),
    )


def _from_2(manifest: Manifest, cells: Cells) -> Cells:
    """Version 3 has any problem, costs and options. Its digests are of source, so ours must go."""
    for search in manifest["searches"]:
        search.pop("code", None)
        search.pop("bytecode", None)
        search.setdefault("edition", 1)
    rows.require(cells, ["board_set", "reparented", "peak_frontier"])
    cells = cells.copy()
    # In a user's search these cannot be seen, and version 2 wrote 0.
    cells.loc[~cells["algorithm"].isin(SEARCHES), ["reparented", "peak_frontier"]] = ""
    never_reparented = cells["reparented"].eq("0")
    searches = list(cells[SEARCH].itertuples(index=False, name=None))
    options = {parts: option_cells(*parts) for parts in set(searches)}
    return _with_columns(
        cells,
        **{name: [options[parts][name] for parts in searches] for name in OPTIONS},
        cost=cells["length"],
        reopened=never_reparented.map({True: "0", False: ""}),  # otherwise it is not known
        problem="",
        scramble=cells["board_set"].str.extract(r"^scrambles of (\d+) moves")[0].fillna(""),
        bucket="",
        optimal_cost=cells["distance"],
    )


def _with_columns(cells: Cells, **columns: Any) -> Cells:
    """A column of the user's that has one of these titles is kept, as my_title."""
    if set(columns) <= set(cells.columns):  # rows are saved first, and a crash can come between
        return cells
    cells = cells.rename(columns={title: f"my_{title}" for title in columns})
    return cells.assign(**columns).astype("str")
