"""Which of a folder's rows a plan can keep, and under which numbers.

Rows are matched by their problem and their search, so a plan may have more of either.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import pandas as pd

from fifteen._support.display import counted
from fifteen._support.progress import note
from fifteen.errors import FolderError
from fifteen.experiments import folder, rows
from fifteen.experiments.digests import Digest, digest_of
from fifteen.experiments.plan import Plan
from fifteen.experiments.replays import come_out_the_same
from fifteen.experiments.rows import SEARCH
from fifteen.experiments.workers import Workers

SPENT = {"max_nodes": "generated", "max_seconds": "seconds"}
FROM_THE_CASE = ("name", "board_set", "distance", "scramble", "bucket", "optimal_cost")


class StoredRows:
    """A folder's rows as a plan sees them. Nothing is written until `settle`."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self.out, self.plan = out, plan
        self.manifest, self.cells = folder.opened(out)
        self.notes: list[str] = []
        self.code: dict[int, Digest] = {}
        self.earlier = {
            self._place_of(tuple(map(entry.get, SEARCH)), entry["search"]): entry
            for entry in self.manifest["searches"]
        }

        # `kept` has the rows that stay, with their problem's and their search's new places.
        self.kept = rows.typed(self.cells)[list(rows.COLUMNS)].sort_values("run")
        self.kept = self.kept.assign(case=self._case_places(), place=self._search_places())
        self._drop_redrawn()
        if (self.kept["case"] < 0).any():
            raise self._refusal("problems" if self.kept["problem"].ne("").any() else "boards")
        if (self.kept["place"] < 0).any() or self.kept.duplicated(["case", "place"]).any():
            raise self._refusal("searches")
        for place in self.kept["place"].unique():
            if place not in self.earlier:
                raise self._refusal("searches")
            search = plan.searches[place]
            if self.earlier[place]["edition"] == search.edition:
                self._follow_budget(place)
            else:
                reason = f"{search.algorithm} is run afresh, as it has changed in this release."
                self._drop(self._rows_of(place), reason)

    def check_code(self, workers: Workers, rerun_changed: bool) -> None:
        """A function can change and keep its name. Its old rows must not pass for the new one's."""
        problems = self.plan.problem_code
        for place, search in enumerate(self.plan.searches):
            own = [code for code in (search.own_search, search.own_heuristic) if code]
            if own:
                self.code[place] = digest_of(own, search.own_names)
            is_ours = not (own or problems.parts) and problems.is_complete
            if is_ours or self._rows_of(place).empty:
                continue
            why, is_mended = self._change(place, workers)
            names = search.own_names or "your problems"
            if why and not (rerun_changed or is_mended):
                raise FolderError(
                    f"{self.out} holds rows from another version of {names}: {why}. "
                    "Use a new folder; or give rerun_changed=True (--rerun-changed), which sets "
                    "its old rows aside and keeps those of the other searches"
                )
            if why:
                self._drop(self._rows_of(place), f"{names} is run afresh, as {why}.")

    def settle(self) -> set[int]:
        """Bring the folder and the plan into line. Give the numbers of the finished runs."""
        plan, kept = self.plan, self.kept
        numbers = kept["case"] * len(plan.searches) + kept["place"]
        if self.manifest.get("runs") == len(plan) and numbers.eq(kept["run"]).all():
            # The same problems: another release may have read other names in their file.
            for row in kept.drop_duplicates("case").to_dict("records"):
                names = {"name": row["name"], "board_set": row["board_set"]}
                plan.cases[row["case"]] = plan.cases[row["case"]]._replace(**names)
        for place, label in kept.drop_duplicates("place")[["place", "search"]].to_numpy():
            plan.searches[place] = replace(plan.searches[place], stored_label=label)
        cells, file = self.cells.loc[kept.index].assign(run=numbers), self.out / folder.RUNS
        for title in FROM_THE_CASE:
            values = (getattr(plan.cases[at], title) for at in kept["case"])
            cells[title] = ["" if value is None else str(rows.as_text(value)) for value in values]
        cells["search"] = [rows.as_text(plan.searches[at].shown_label) for at in kept["place"]]
        if len(kept) < len(self.cells):
            aside = rows.set_aside(file, self.cells.drop(kept.index))
            self.notes.append(f"The old rows are in {aside}.")
        rows.write(file, cells)
        folder.write_manifest(self.out, plan, self.code, self.manifest)
        if self.notes:
            note(" ".join(self.notes))
        return set(numbers)

    def _rows_of(self, place: int) -> pd.DataFrame:
        return self.kept[self.kept["place"] == place]

    def _drop(self, old: pd.DataFrame, reason: str) -> None:
        if len(old):
            self.kept = self.kept.drop(old.index)
            self.notes.append(reason)

    def _case_places(self) -> list[int]:
        """For each row, its problem's place in the plan, or -1. A problem may be there twice."""
        free = defaultdict(list)
        for place, case in enumerate(self.plan.cases if len(self.kept) else []):
            free[case.key].append(place)
        stored, places = list(zip(self.kept["name"], rows.keys_of(self.kept), strict=True)), {}
        for name, key in dict.fromkeys(stored):
            equals = free[key] or [-1]
            place = next((p for p in equals if self.plan.cases[p].name == name), equals[0])
            places[name, key] = place
            equals.remove(place)
        return [places[case] for case in stored]

    def _search_places(self) -> list[int]:
        searches = list(self.kept[[*SEARCH, "search"]].itertuples(index=False))
        places = {search: self._place_of(search[:-1], search[-1]) for search in set(searches)}
        return [places[search] for search in searches]

    def _place_of(self, parts: tuple[str, ...], label: str) -> int:
        """The place in the plan of a stored search, or -1. Labels tell apart only equal ones."""
        by_label = {
            s.label: place for place, s in enumerate(self.plan.searches) if s.parts == parts
        }
        if len(by_label) == 1:
            return next(iter(by_label.values()))
        return by_label.get(label, by_label.get("", -1))

    def _drop_redrawn(self) -> None:
        """The plan may have a board fewer times, or a larger draw at a distance may lack it."""
        keys, is_placed = rows.keys_of(self.kept), self.kept["case"] >= 0
        repeats = self.kept[~is_placed & keys.isin(keys[is_placed])]
        self._drop(repeats, f"Repeats of a problem are left out: {counted(len(repeats), 'row')}.")
        if self.manifest.get("seed") != self.plan.seed:
            return
        drawn = (case for case in self.plan.cases if case.distance is not None)
        wanted = Counter((str(case.problem.goal), case.distance) for case in drawn)
        groups = self.kept.groupby(["goal", "distance"])
        grown = [own for key, own in groups if wanted[key] > own["board"].nunique()]  # type: ignore[index]
        lacking = pd.concat([self.kept[:0], *grown]).query("case < 0")
        self._drop(lacking, f"{len(lacking):,} rows are on boards that the larger draw lacks.")

    def _follow_budget(self, place: int) -> None:
        own, old = self._rows_of(place), self.earlier[place]["budget"]
        new = self.plan.budget_of(self.plan.searches[place])
        if any(new[key] < old.get(key, own[SPENT[key]].max()) for key in new):
            raise self._refusal("budget")
        if new != old:
            who, stopped = own["search"].iloc[0], own[own["status"] == "limit"]
            self._drop(stopped, f"{who} tries again where it hit the old budget: {len(stopped):,}.")

    def _change(self, place: int, workers: Workers) -> tuple[str, bool]:
        """Why a search's rows are stale, if they are; and whether a failure was merely mended."""
        now, stored = self.code.get(place, Digest([], {})), self._rows_of(place)
        then = Digest(**self.earlier[place].get("code", {"wholes": [], "parts": {}}))
        # A part that comes or goes needs no mention: the code that names it has changed too.
        edited = [part for part, new in now.parts.items() if then.parts.get(part, new) != new]
        if edited:
            has_failed = bool(self.manifest.get("failed"))
            is_mended = has_failed and come_out_the_same(stored, self.plan, workers, every=False)
            return f"{', '.join(edited[:3])} changed", is_mended
        is_known = now == then and now.is_complete and self.plan.problem_code.is_complete
        if not is_known:
            note(
                f"{stored['search'].iloc[0]} uses code or data that may have changed. "
                f"To check its {counted(len(stored), 'row')}, each run is made again."
            )
        if not come_out_the_same(stored, self.plan, workers, every=not is_known):
            return "it gives other results now", False
        if not is_known:
            note("All came out the same.")
        return "", False

    def _refusal(self, part: str) -> FolderError:
        return FolderError(
            f"{self.out} holds another specification, which differs in its {part}. A folder can "
            "take more problems, more searches or a larger budget; otherwise choose another"
        )
