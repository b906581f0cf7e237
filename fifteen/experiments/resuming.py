"""Which of a folder's rows a plan can keep, and under which numbers.

Rows are matched by their board and their search, so a plan may have more of either.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from fifteen._support.progress import note
from fifteen.errors import FolderError
from fifteen.experiments import folder, rows
from fifteen.experiments.digests import changed_parts
from fifteen.experiments.plan import Plan
from fifteen.experiments.rows import BOARD, SEARCH
from fifteen.experiments.sameness import Examined, examined
from fifteen.experiments.searches import MOST_READABLE_CELLS

SPENT = {"max_nodes": "generated", "max_seconds": "seconds"}


class StoredRows:
    """A folder's rows as a plan sees them. Nothing is written until `settle`."""

    def __init__(self, out: Path, plan: Plan) -> None:
        self.out, self.plan = out, plan
        stored = folder.load(out)
        self.manifest, stored.attrs = stored.attrs, {}
        self.stored = stored.set_index("run")
        self.notes: list[str] = []
        self.code: dict[int, Mapping[str, str]] = {}
        self.earlier = {
            self._place_of(tuple(map(entry.get, SEARCH)), entry["search"]): entry
            for entry in self.manifest.get("searches", [])
        }

        # From here on, `kept` has the rows that stay, with their board's and search's new places.
        self.kept = self.stored.assign(case=self._board_places(), place=self._search_places())
        self._drop_redrawn()
        if (self.kept["case"] < 0).any():
            raise self._refusal("boards")
        if (self.kept["place"] < 0).any() or self.kept.duplicated(["case", "place"]).any():
            raise self._refusal("searches")
        for place in self.kept["place"].unique():
            if self.earlier.get(place, {}).get("edition", 1) == plan.searches[place].edition:
                self._follow_budget(place)
            else:
                self.kept = self.kept.drop(self._rows_of(place).index)
                name = plan.searches[place].algorithm
                self.notes.append(f"{name} is run afresh, as it has changed in this release.")

    def check_code(self, rerun_changed: bool) -> None:
        """A function can change and keep its name. Its old rows must not pass for the new one's."""
        own = {search: place for place, search in enumerate(self.plan.searches) if search.own_names}
        asked: Any = {search: self._rows_of(own[search]).to_dict("records") for search in own}
        for search, found in (examined(asked, self.plan.cases[0].goal) if own else {}).items():
            self.code[own[search]] = found.code
            if asked[search]:
                self._judge(own[search], found, rerun_changed)

    def settle(self) -> set[int]:
        """Bring the folder and the plan into line. Give the numbers of the finished runs."""
        plan, kept = self.plan, self.kept
        numbers = kept["case"] * len(plan.searches) + kept["place"]
        if self.manifest.get("runs") == len(plan) and (numbers == kept.index).all():
            # The same boards: another release may have read other names in their file.
            for row in kept.drop_duplicates("case").to_dict("records"):
                names = {"name": row["name"], "board_set": row["board_set"]}
                plan.cases[row["case"]] = plan.cases[row["case"]]._replace(**names)
        for place, label in kept.drop_duplicates("place")[["place", "search"]].to_numpy():
            plan.searches[place] = replace(plan.searches[place], stored_label=label)
        cases = [plan.cases[case] for case in kept["case"]]
        cells = {
            "run": numbers,
            "name": [case.name for case in cases],
            "board_set": [case.board_set for case in cases],
            "distance": ["" if case.distance is None else str(case.distance) for case in cases],
            "search": [plan.searches[place].shown_label for place in kept["place"]],
            "ran_in": kept["ran_in"],
        }
        aside = rows.revise(self.out / folder.RUNS, pd.DataFrame(cells, kept.index))
        folder.write_manifest(self.out, plan, self.code, self.manifest)
        if aside:
            self.notes.append(f"The old rows are in {aside}.")
        if self.notes:
            note(" ".join(self.notes))
        return set(numbers)

    def _rows_of(self, place: int) -> pd.DataFrame:
        return self.kept[self.kept["place"] == place]

    def _board_places(self) -> list[int]:
        """For each row, its board's place in the plan, or -1. A board may be there twice."""
        free = defaultdict(list)
        for place, case in enumerate(self.plan.cases if len(self.stored) else []):
            free[str(case.start), str(case.goal)].append(place)
        boards, places = list(self.stored[BOARD].itertuples(index=False)), {}
        for name, board, goal in dict.fromkeys(boards):
            equals = free[board, goal] or [-1]
            place = next((p for p in equals if self.plan.cases[p].name == name), equals[0])
            places[name, board, goal] = place
            equals.remove(place)
        return [places[board] for board in boards]

    def _search_places(self) -> list[int]:
        searches = list(self.stored[[*SEARCH, "search"]].itertuples(index=False))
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
        """A larger draw at a distance need not include a smaller one, even with the same seed."""
        if self.manifest.get("seed") != self.plan.seed:
            return
        wanted = Counter((str(case.goal), case.distance) for case in self.plan.cases)
        for key, drawn in self.kept.groupby(["goal", "distance"]):
            if wanted[key] > drawn["board"].nunique():  # type: ignore[index]
                self.kept = self.kept.drop(drawn.index[drawn["case"] < 0])
        if dropped := len(self.stored) - len(self.kept):
            self.notes.append(f"{dropped:,} rows are on boards that the larger draw lacks.")

    def _follow_budget(self, place: int) -> None:
        search, own = self.plan.searches[place], self._rows_of(place)
        old = self.earlier.get(place, self.manifest["specification"]).get("budget", {})
        new = self.plan.budget_of(search)
        if any(new[key] < old.get(key, own[SPENT[key]].max()) for key in new):
            raise self._refusal("budget")
        stopped = own.index[own["status"] == "limit"]
        if new != old and len(stopped):
            self.kept = self.kept.drop(stopped)
            who = own["search"].iloc[0]
            self.notes.append(f"{who} tries again where it hit the old budget: {len(stopped):,}.")
        is_large = own["goal"].str.count("[ /]") >= MOST_READABLE_CELLS
        if new == old and (own["ran_in"][is_large] == "python").any():
            # The engine has another default budget, and would make its seconds unlike.
            self.plan.searches[place] = replace(search, readable=True)

    def _judge(self, place: int, found: Examined, rerun_changed: bool) -> None:
        search, earlier = self.plan.searches[place], self.earlier.get(place, {})
        is_comparable = earlier.get("bytecode") == folder.BYTECODE
        changed = changed_parts(earlier["code"], found.code) if is_comparable else []
        if found.repeats_its_rows and not changed:
            if not is_comparable:
                self.notes.append(
                    f"Only the results of {search.own_names} could be compared, not the code. "
                    "If it has changed since these rows were made, use a new folder."
                )
            return
        why = f"{', '.join(changed[:3])} changed" if changed else "it gives other results now"
        is_mended = found.repeats_its_rows and self.manifest.get("failed")
        if not (rerun_changed or is_mended):
            raise FolderError(
                f"{self.out} holds rows from another version of {search.own_names}: {why}. "
                "Use a new folder; or give rerun_changed=True (--rerun-changed), which sets "
                "its old rows aside and keeps those of the other searches"
            )
        self.kept = self.kept.drop(self._rows_of(place).index)
        self.notes.append(f"{search.own_names} is run afresh, as {why}.")

    def _refusal(self, part: str) -> FolderError:
        return FolderError(
            f"{self.out} holds another specification, which differs in its {part}. A folder can "
            "take more boards, more searches or a larger budget; otherwise choose another"
        )
