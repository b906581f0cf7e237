"""Printable worksheets and their key, as two HTML files. A browser has the fonts for any name."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from itertools import count
from os import PathLike
from pathlib import Path
from string import Template

from fifteen._support.files import write_whole
from fifteen._support.progress import note, progress_bar
from fifteen.board import Board
from fifteen.errors import OptionError
from fifteen.exams.pages import answers, on_h
from fifteen.explaining.replay import Replay, trace_of
from fifteen.parity import solvability
from fifteen.result import Result
from fifteen.teaching.tasks import Sheet, sheets_for

MOST_SHEETS, LONGEST_NAME = 1000, 100
TEMPLATES = Path(__file__).parent / "templates"


def write_worksheets(
    students: int | Sequence[str], out: str | PathLike[str], seed: int = 1
) -> list[Path]:
    """Write sheets.html and key.html, for a number of students or for a list of their names."""
    names = [""] * min(students, MOST_SHEETS + 1) if isinstance(students, int) else list(students)
    if isinstance(students, str) or not 1 <= len(names) <= MOST_SHEETS:
        raise OptionError(f"worksheets are for a number or a list of 1 to {MOST_SHEETS:,} students")
    if too_long := [name for name in names if len(name) > LONGEST_NAME]:
        raise OptionError(
            f"the name {too_long[0][:30]!r}… is longer than {LONGEST_NAME} characters"
        )
    pages: dict[Path, list[str]] = {Path(out, "sheets.html"): [], Path(out, "key.html"): []}
    sheets = progress_bar(
        "Sheets", len(names), " sheets", iterable=sheets_for(_told_apart(names), seed)
    )
    for number, sheet in enumerate(sheets, 1):
        road_map = sheet.question.figure()._repr_mimebundle_()[0]["text/html"]
        for is_key, written in enumerate(pages.values()):
            written.append(_page(sheet, f"{seed}-{number}", road_map, bool(is_key)))
    documents = {
        file: _fill("worksheets.html", title=file.stem, pages="\n".join(p)).encode()
        for file, p in pages.items()
    }
    if any(file.exists() and file.read_bytes() != new for file, new in documents.items()):
        _set_aside(Path(out), [file for file in documents if file.exists()])
    Path(out).mkdir(parents=True, exist_ok=True)
    for file, content in documents.items():
        write_whole(file, content)
    return list(documents)


def _told_apart(names: list[str]) -> list[str]:
    times, so_far = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} ({so_far[name]})" if name and times[name] > 1 else name)
    return numbered


def _set_aside(out: Path, files: list[Path]) -> None:
    """The key to sheets that were handed out must survive."""
    folder = next(f for number in count(1) if not (f := out / f"earlier-{number}").exists())
    folder.mkdir()
    for file in files:
        file.rename(folder / file.name)
    note(f"The sheets and the key that were here are now in {folder}.")


def _fill(template: str, **fields: object) -> str:
    return Template((TEMPLATES / template).read_text(encoding="utf-8")).substitute(fields)


def _page(sheet: Sheet, code: str, road_map: str, is_key: bool) -> str:
    def answer(value: object) -> str:
        return f'<span class="answer">{escape(str(value)) if is_key else "&nbsp;"}</span>'

    def verdict(board: Board) -> str:
        found = solvability(board)
        lines = (
            f"N = {answer(found.inversions)}",
            f"K = {answer(found.blank_row)}",
            f"Solvable? {answer('yes' if found else 'no')}",
        )
        return f'<div class="beside">{_board(board)}<p>{"<br>".join(lines)}</p></div>'

    return _fill(
        "sheet.html",
        heading="Key" if is_key else "Worksheet",
        code=code,
        name=escape(sheet.name) or "Name: " + "_" * 28,
        parity="".join(map(verdict, sheet.boards)),
        goal=_board(sheet.astar.problem.goal),
        greedy_board=_board(sheet.greedy.problem.start),
        greedy_table=_table(sheet.greedy, ("h",), is_key),
        greedy_moves=answer(sheet.greedy.moves),
        astar_board=_board(sheet.astar.problem.start),
        astar_table=_table(sheet.astar, ("g", "h", "f"), is_key),
        astar_moves=answer(sheet.astar.moves),
        road_map=road_map,
        searches=answers(sheet.question, False, is_key),
        on_h=on_h(sheet.question, is_key),
        conventions=sheet.question.conventions(),
    )


def _board(board: object) -> str:
    rows = Board.parse(board).grid()
    return f'<table class="board">{_rows([[tile or "" for tile in row] for row in rows])}</table>'


def _table(result: Result, columns: tuple[str, ...], is_key: bool) -> str:
    """A row for each node that leaves the frontier. A board is named by the moves that reach it."""
    trace = trace_of(result)
    replay = Replay(trace, until=0)
    rows: list[list[object]] = []
    for event in trace.events:
        replay.apply(event)
        if event.kind in ("expand", "goal"):
            moves = [replay.nodes[node].placed.move for node in replay.path_to(event.node)[1:]]
            values = {"g": event.g, "h": event.h, "f": event.g + event.h}
            cells = ["".join(moves) or "start", *(values[column] for column in columns)]
            rows.append([len(rows) + 1, *(cells if is_key else [""] * len(cells))])
    titles = "", "moves to the board", *columns
    header = "".join(f"<th>{title}</th>" for title in titles)
    return f'<table class="trace"><tr>{header}</tr>{_rows(rows)}</table>'


def _rows(rows: Iterable[Iterable[object]]) -> str:
    return "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
