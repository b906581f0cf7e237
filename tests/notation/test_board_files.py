"""Whole files of boards: none is lost, and none loses a row or its goal."""

import csv
import json
from io import StringIO
from pathlib import Path
from random import Random

import pytest

from fifteen import Board, BoardError, goal_board, scramble
from fifteen.cli import main
from fifteen.notation import read_boards

FOLDER = Path(__file__).parent / "boards"
_, *EXPECTED = csv.reader((FOLDER / "expected.csv").read_text(encoding="utf-8").splitlines())
CAUSES = {
    "bad_ambiguous.txt": "2x3 or 3x2: give the shape",
    "bad_unknown_goal.txt": "'goal: zigzag' looks like a goal, but a goal is one of blank-last",
}


@pytest.mark.parametrize(("name", "flags", "outcome"), EXPECTED, ids=[row[0] for row in EXPECTED])
def test_files_as_people_write_them(name, flags, outcome, capsys):
    status = main(["solve", str(FOLDER / name), "--json", *flags.split()])
    out, error = capsys.readouterr()
    if outcome.startswith("error: "):
        assert status == 2 and name in error and "line" in error
        assert CAUSES.get(name, outcome.removeprefix("error: ")) in error
    else:
        lengths = outcome.removesuffix(" or error").split()  # we read all of these
        rows = map(json.loads, out.splitlines())
        assert [str(row["length"] or row["status"]) for row in rows] == lengths


def test_two_grids_that_may_be_a_start_and_its_goal_get_a_note(capsys):
    assert len(read_boards("Anfang\n1 2\n0 3\nEnde\n1 2\n3 0")) == 2
    assert "'Anfang' and 'Ende' were read as two boards" in capsys.readouterr().err
    assert len(read_boards("# 1 2 3/4 5 6/7 0 8\nAnfang\n1 2\n0 3\nEnde\n0 2\n1 3")) == 2
    assert capsys.readouterr().err == "Line 1 is a comment, so its board is left out.\n"


NAMES = [
    *("easy", "Puzzle #1", "Задача 5", "第3题", "week 2; set B", "extra (group 2", "Smith, Anna"),
    *("Level 10 of 12", "2024-03-01", "15 puzzle", "50% done", "it's", 'the "hard" one', "Q7"),
    *("two moves from the goal", "=1+1", "#4", "a", "7", "No. 9", "Übung 4", "NA", "1.5"),
]
REMARKS = [
    *(
        "the famous prize board",
        "(two moves from goal)",
        "(18 moves)",
        "# 12",
        "// 7 8 9",
        "- hard",
    ),
    *("a nice one", "сложная", "% from the book", "in 2 moves", "<- here", "moves: 18", "ok"),
]


def written(board, random, rows=None):
    cell, blank = random.choice([" ", "  ", ",", ", ", "\t", ";"]), random.choice("000_x")
    rows = rows or random.choice(["\n", "\n", "/", " / "])
    return rows.join(cell.join(str(tile or blank) for tile in row) for row in board.grid())


def as_text(boards, goal, random):
    lines = []
    for board in boards:
        rows = written(board, random).split("\n")
        if random.random() < 0.5:
            rows[random.choice([0, -1])] += "  " + random.choice(REMARKS)
        name = random.choice(NAMES)
        heading = random.choice(["", f"{name}\n", f"{name}:\n", f"{name}: ", f"# {name}\n"])
        lines += [heading + "\n".join(rows), *[""] * random.randrange(3)]
    if goal:
        label = random.choice(["goal:", "Goal state:", "TARGET =", "Ziel:", "Цель:"])
        given = random.choice([" blank first", " blank-first", "\n" + written(goal, random)])
        lines.insert(random.choice([0, len(lines)]), f"{label}{given}\n")
    return "\n".join(lines)


def as_records(boards, goal, random):
    keys = random.choice(["name", "ID", "Schüler"]), random.choice(["tiles", "Start", "Brett"])
    extra = random.choice([{}, {"nodes": 276361933}, {"note": "see 3, 4"}, {"moves to goal": 12}])
    if goal:
        key = random.choice(["goal", "Goal state", "target_grid", "goalBoard", "end"])
        extra |= {key: random.choice(["blank-first", "Blank first", str(goal)])}
    return [
        {keys[0]: random.choice(NAMES), keys[1]: written(board, random, "/"), **extra}
        for board in boards
    ]


def as_table(boards, goal, random):
    records = as_records(boards, goal, random)
    rows = [list(record.values()) for record in records]
    for filler in random.choices([[], ["", "", ""], ["Second week", "", ""]], k=2):
        rows.insert(random.randrange(len(rows) + 1), filler)
    above = random.choice([[], [["Homework 2", "", ""], []]])
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text := StringIO(), delimiter=random.choice(",;\t"), quoting=quoting)
    writer.writerows([*above, list(records[0]), *rows])
    return text.getvalue()


def as_json(boards, goal, random):
    return json.dumps(as_records(boards, goal, random), indent=random.choice([None, 2]))


@pytest.mark.parametrize(("dress", "least"), [(as_text, 0.7), (as_table, 0.95), (as_json, 0.95)])
def test_dressed_boards_come_back_as_they_were_or_are_refused(dress, least):
    read = 0
    for seed in range(tries := 2000):
        random = Random(seed)
        shape = random.choice([(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (3, 4), (4, 4)])
        # Nearly solved boards are the ones that pass for smaller ones when a row is lost.
        boards = [scramble(shape, random.choice([0, 2, 5, 60]), seed=seed + n) for n in range(3)]
        del boards[random.randint(1, 3) :]
        goal = random.choice([None, goal_board(shape, "blank-first")])
        text = dress(boards, goal, random)
        try:
            entries = read_boards(text)
        except BoardError:
            continue
        assert [entry[1:] for entry in entries] == [(board, goal) for board in boards], text
        read += 1
    assert read > least * tries


@pytest.mark.parametrize(
    ("text", "goals"),
    [
        ("Puzzle 1\n1 2/0 3\n\nPuzzle 2 (goal: blank-first)\n0 2/1 3", [None, "0 1/2 3"]),
        ("Boards for the blank-first goal\nOne\n1 2/0 3\nTwo\n0 2/1 3", ["0 1/2 3"] * 2),
        ("Start:\n1 2\n0 3\nGoal (blank first):\n0 1\n2 3", ["0 1/2 3"]),
        ("1 2\n0 3\nblank-first", ["0 1/2 3"]),
        ("name,tiles,beam_width,frontier_size\na,1 2 0 3,4,40", [None]),
    ],
)
def test_a_goal_goes_to_the_boards_that_it_is_meant_for(text, goals):
    assert [entry.goal and str(entry.goal) for entry in read_boards(text)] == goals


def test_a_stated_shape_is_honoured():
    tiles = " ".join(map(str, range(16)))
    for source in [
        f"shape: 2x8\n{tiles}",
        f"rows: 2\ncols: 8\n{tiles}",
        f"Größe 2×8\n{tiles}",
        f"{tiles} # 2x8",
        f"rows,cols,tiles\n2,8,{tiles}",
        {"tiles": tiles, "width": 8},
        {"board": [*range(16)], "options": {"dims": [2, 8]}},
    ]:
        assert Board.parse(source).shape == (2, 8), source
