import json
import pprint
import subprocess
import sys
from contextlib import suppress
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fifteen import (
    Board,
    BoardError,
    MoveError,
    Puzzle,
    construct,
    goal_board,
    random_boards,
    scramble,
)
from fifteen.cli import main
from fifteen.notation import MOVE_NOTATIONS, read_boards, read_file, read_moves, write_moves

THREE, OTHER = Board([1, 3, 5, 7, 0, 4, 8, 6, 2]), Board([0, 8, 1, 2, 3, 4, 5, 6, 7])
FOUR = Board([1, 2, 4, 7, 9, 5, 3, 8, 6, 14, 10, 12, 13, 11, 15, 0])
WIDE = Board([5, 4, 2, 1, 0, 3], (2, 3))


@st.composite
def boards(draw):
    shape = draw(st.integers(2, 6)), draw(st.integers(2, 6))
    return Board(draw(st.permutations(range(shape[0] * shape[1]))), shape)


def ruled(rows):
    rule = "+" + "----+" * len(rows[0])
    return "\n".join(
        [rule, *(f"|{'|'.join(f'{t or chr(32):>3} ' for t in row)}|\n{rule}" for row in rows)]
    )


def joined(cell, row, blank="0"):
    return lambda rows: row.join(cell.join(str(t or blank) for t in line) for line in rows)


WRITERS = {
    "list": lambda rows: rows,
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "None": lambda rows: [[t or None for t in row] for row in rows],
    "strings": lambda rows: [[str(t or "") for t in row] for row in rows],
    "array": np.array,
    "frame": pd.DataFrame,
    "frame with gaps": lambda rows: pd.DataFrame(rows).replace(0, np.nan),
    "lettered frame": lambda rows: pd.DataFrame(rows, columns=[*"ABCDEF"][: len(rows[0])]),
    "repr": repr,
    "pprint": lambda rows: "board = " + pprint.pformat(rows, width=30),
    "json": lambda rows: json.dumps(rows, indent=2),
    "json record": lambda rows: json.dumps({"name": "x", "size": 3, "tiles": rows}),
    "numpy str": lambda rows: str(np.array(rows)),
    "numpy repr": lambda rows: repr(np.array(rows, np.int8)),
    "numpy floats": lambda rows: str(np.array(rows, float)),
    "numpy scalars": lambda rows: repr([list(row) for row in np.array(rows)]),
    "frame printed": lambda rows: str(pd.DataFrame(rows)),
    "frame csv": lambda rows: pd.DataFrame(rows).to_csv(),
    "frame csv, no index": lambda rows: pd.DataFrame(rows).to_csv(index=False),
    "braces": lambda rows: repr(rows).replace("[", "{").replace("]", "}") + ";",
    "matlab": lambda rows: f"[{joined(' ', '; ')(rows)}]",
    "ruled": ruled,
    "box drawing": lambda rows: ruled(rows).translate(str.maketrans("+-|", "┼─│")),
    "boxed cells": lambda rows: "\n".join("".join(f"[{t or ' '}]" for t in row) for row in rows),
    "aligned gap": lambda rows: "\n".join("".join(f"{t or '':>3}" for t in row) for row in rows),
    "double spaced": joined(" ", "\n\n"),
    "slashes": joined(",", " / ", "_"),
    "bars": joined(" ", " | ", "x"),
    "tabs": joined("\t", "\r", ""),
    "spreadsheet": lambda rows: (
        "Week 3, task 2;;\r\n;;\r\n" + joined(";", ";;\r\n", "")([["", *r] for r in rows]) + ";;"
    ),
    "size line": lambda rows: f"{len(rows)} {len(rows[0])}\n" + joined(" ", "\n", "*")(rows),
    "comments": lambda rows: "# 1 2 3\n" + joined(" ", " // 4 5\n", "B")(rows),
    "last number": lambda rows: joined(" ", "\n", str(len(rows) * len(rows[0])))(rows),
    "utf-16": lambda rows: joined("\t", "\r\n", ".")(rows).encode("utf-16"),
    "utf-16, no mark": lambda rows: joined(" ", "\n")(rows).encode("utf-16-be"),
    "cp1252": lambda rows: ("Übung 4\n" + joined("\xa0", "\n", "–")(rows)).encode("cp1252"),
}


@pytest.mark.parametrize("writer", WRITERS)
@settings(max_examples=60)
@given(board=boards())
def test_a_board_is_read_however_it_is_written(writer, board):
    assert Board.parse(WRITERS[writer](board.grid())) == board


@given(boards())
def test_what_we_write_we_read_back(board):
    assert Board.parse(str(board)) == Board.parse(repr(board)) == board
    assert Board.parse(" ".join(map(str, board)), board.shape) == board


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("135704862", [THREE]),
        ("1e0,,3,5\n7,,,4\n8,,6,2.0E+00", [THREE]),
        ("081234567\n1357x4862", [OTHER, THREE]),
        ("135/704/862", [THREE]),
        ("081\n234\n567", [OTHER]),
        ("135 704 862", [THREE]),
        (f"a) {THREE}\n(b) {WIDE}\nh = 2, g = 0, f = 2", [THREE, WIDE]),
        ("1.0,3.0,5.0\n7.0,0.0,4.0\n8.0,6.0,2.0", [THREE]),
        ("2 # size\n0 1\n3 2", [Board([0, 1, 3, 2])]),
        ("1 3 5#top\n7 0 4\n8 6 2", [THREE]),
        (repr([THREE, WIDE]), [THREE, WIDE]),
        (str(np.arange(144)), [goal_board((12, 12), "blank-first")]),
        (f"{THREE} (or else {WIDE})", [THREE, WIDE]),
        ("# 9\n# 2019-10-12\n1 3 5 7 0 4 8 6 2 # 20", [THREE]),
        ("Q7\n5 4 2\n1 0 3", [WIDE]),
        ("int[][] tiles = {{1,3,5},{7,0,4},{8,6,2}};", [THREE]),
        ("int a[3][3] = {\n{1,3,5},\n{7,0,4},\n{8,6,2}};", [THREE]),
        ("Out[3]: [[1,3,5],[7,0,4],[8,6,2]]", [THREE]),
        ("1-3-5-7-0-4-8-6-2", [THREE]),
        ("1,3,5 7,0,4 8,6,2", [THREE]),
        ("1 3 5, 7 0 4, 8 6 2", [THREE]),
        ("１ ３ ５\n７ □ ４\n８ ６ ２", [THREE]),
        ("A C E\nG _ D\nH F B", [THREE]),
        ("0x124795386eacdbf0", [FOUR]),
        ("1247/9538/6EAC/DBF0", [FOUR]),
        ("1 2 4 7\n9 5 3 8\n6 E A C\nD B F 0", [FOUR]),
        ("1,2,4,7,9,5,3,8,6,14,10,12,13,11,15,", [FOUR]),
        ("Row 1: 1 3 5\nRow 2: 7 0 4\nRow 3: 8 6 2", [THREE]),
        ("| a | b | c |\n|---|---|---|\n| 1 | 3 | 5 |\n| 7 |   | 4 |\n| 8 | 6 | 2 |", [THREE]),
        ("3\n01 03 05\n07 00 04\n08 06 02", [THREE]),
        ("2\n1 3 5\n7 0 4\n8 6 2\n0 8 1\n2 3 4\n5 6 7", [THREE, OTHER]),
        ("2 3\n5 4 2 1 0 3", [WIDE]),
        ("Puzzle (2x3)\n5 4 2 1 0 3", [WIDE]),
        ("5 4 2\n1 0 3\n\n1 3 5\n7 0 4\n8 6 2", [WIDE, THREE]),
        (" 1  1 3 5 7 0 4 8 6 2  20\n 2  0 8 1 2 3 4 5 6 7  22", [THREE, OTHER]),
        ("1. 1 3 5 7 0 4 8 6 2\n2. 0 8 1 2 3 4 5 6 7", [THREE, OTHER]),
        ("id,tiles,nodes\n7,1 3 5 7 0 4 8 6 2,276361933", [THREE]),
        ('name;board\nfirst;"[[5, 4, 2], [1, 0, 3]]"\nsecond;1 3 5/7 0 4/8 6 2', [WIDE, THREE]),
        ("name,a,b,c,d,e,f,g,h,i\nfirst,1,3,5,7,0,4,8,6,2", [THREE]),
        (str(np.array([THREE.grid(), OTHER.grid()])), [THREE, OTHER]),
        (repr([THREE.grid(), WIDE.grid()]), [THREE, WIDE]),
        (repr([tuple(THREE), tuple(OTHER)]), [THREE, OTHER]),
        (str(np.arange(100)), [goal_board((10, 10), "blank-first")]),
        ('{"board": "135704862"}\n{"rows": 2, "cols": 3, "tiles": [5,4,2,1,0,3]}', [THREE, WIDE]),
        ({"easy": THREE, "hard": str(WIDE)}, [THREE, WIDE]),
        (["135", "704", "862"], [THREE]),
        (pd.DataFrame({"name": ["a", "b"], "tiles": [list(THREE), str(WIDE)]}), [THREE, WIDE]),
    ],
)
def test_other_kinds(source, expected):
    assert [entry.board for entry in read_boards(source)] == expected


@pytest.mark.parametrize("blank", "#%x._*")
def test_a_nearly_solved_board_is_never_read_as_a_smaller_one(blank):
    for shape, cell, row in [
        *product([(3, 3)], ["", " ", ",", "\t"], ["\n", "/"]),
        *product([(3, 2), (4, 4)], [" ", ","], ["\n"]),
        *product([(3, 3), (4, 4)], [" "], [" "]),
    ]:
        for moves, seed in product(range(7), range(4)):
            board = scramble(shape, moves, seed=seed)
            text = joined(cell, row, blank)(board.grid())
            try:
                assert Board.parse(text) == board, text
            except BoardError as error:
                assert blank in "#%" and "write the blank as 0" in str(error), text


def test_our_own_form_is_read_without_loading_the_reader():
    program = (
        "import sys, fifteen; fifteen.Puzzle('1 2/0 3'); print('fifteen.notation' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.parametrize("command", [["check"], ["solve", "--json"]])
@pytest.mark.parametrize("board", ["1 2 3/4 0 5/7 8 6", "1 2/0 3", str(FOUR), "1 2 3/4 0 5"])
def test_what_the_command_line_prints_reads_back(command, board, capsys):
    main([*command, board])
    puzzle = Puzzle(board)
    assert [e[1:] for e in read_boards(capsys.readouterr().out)] == [(puzzle.start, puzzle.goal)]


def test_a_long_list_is_read_in_parts_and_none_is_lost():
    rows = [THREE.grid(), OTHER.grid()] * 4000
    text = "\n".join(map(joined(" ", "\n"), rows))
    assert [entry.board for entry in read_boards(text)] == [THREE, OTHER] * 4000


def test_a_goal_may_be_given_by_name():
    for text in f"name,tiles,goal\na,{THREE},snail", f"Goal: snail\n{THREE}":
        assert [e[1:] for e in read_boards(text)] == [(THREE, goal_board((3, 3), "snail"))]


def test_names_and_labelled_goals():
    table = "name,tiles\n=1+1,1 3 5 7 0 4 8 6 2\n<b>x</b>,0 8 1 2 3 4 5 6 7"
    assert [entry.name for entry in read_boards(table)] == ["=1+1", "<b>x</b>"]
    for text in [
        "Start:\n1 3 5\n7 0 4\n8 6 2\nGoal state:\n0 8 1\n2 3 4\n5 6 7",
        f"start = {THREE.grid()}\ngoal = {OTHER.grid()}",
        f"board,goal\n{THREE},{OTHER}",
        json.dumps({"start": THREE, "goal": OTHER}),
        f"```json\n// mine\n{json.dumps({'start': THREE, 'goal': OTHER})}\n```",
        f"# goal: {OTHER}\n{THREE}",
        f"{THREE}\n// Goal\n0 8 1\n2 3 4\n5 6 7",
        f"name,tiles\nstart,{THREE}\ngoal,{OTHER}",
        repr(Puzzle(THREE, OTHER)),
    ]:
        assert [entry[1:] for entry in read_boards(text)] == [(THREE, OTHER)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Title\n1 2 3\n4 5 5\n7 8 0", "line 3: 5 appears twice and 6 is missing"),
        ("1 2 3\n4 5\n6 7 8 0", "line 2 has 2 cells"),
        ("1 2 3\n4 5 6\n7 8", "line 3 has 2 cells"),
        ("4 1 2 5 0 3", "line 1: .*2x3 or 3x2: give the shape"),
        ("1 2 3\n4 five 6\n7 8 0", "line 2: 'five' is not a tile"),
        ("1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 7 0", "line 2: 7 appears twice"),
        ("2\n1 2 3\n4 5 6\n7 8 0\n1 2 3\n4 4 6\n7 8 0", "line 6: 4 appears twice"),
        ("123456780\n1234q6788", "line 2: 8 appears twice"),
        ("1;2;oops\n4;5;6\n7;8;0", "line 1: 'oops' is not a tile"),
        ("8 9 4 6\n10 11 1\n3 2 7 5", "line 2 has 3 cells"),
        ("1 2 3\n4 5 6\n// 7 8", "line 3: '// 7 8' looks like tiles"),
        ("123456770", "7 appears twice"),
        ("1 2 3\n4 5 0\n7 B8", "line 3: '7 B8' looks like tiles"),
        ("1 2 3\n4 5 6\n# 7 8", "line 3: .* looks like tiles.*write the blank as 0"),
        ("123\n456\n7o8", "line 3: '7o8' looks like tiles"),
        ("name,tiles,goal\na,283164705,spiral", "line 2: the goal 'spiral'"),
        ("name,tiles\na,1 2 3 4 5 6 7 8 8", "line 2: 8 appears twice"),
        ("5\n1 2 3\n4 5 6\n7 8 0", "line 1: 5 stands alone"),
        ("1 2 3 0; 4 5 6 6", "6 appears twice"),
        ("1 2 3 4 5 6 7 8 0 10 11 12 13 14 15 15", "15 appears twice"),
        ('{"boards": [{"tiles": [[1, 2], [2, 0]]}]}', r"boards\[0\].tiles, row 2: 2 appears"),
        (
            "1 2 3\n4 5 6\nthe last row of it is 7 8 0 as usual",
            "line 3: 3 cells cannot make a board",
        ),
        ("a: 1 2/0 3\nb: 0 2/1 3\nfinal: 0 3/2 1", "line 3: .*one more board, or their goal"),
        ("Goal (spiral):\n1 2/0 3\n0 2/1 3", "line 1: .*looks like a goal"),
        ("Target 1\n1 2/0 3\nPuzzle 2\n0 2/1 3", "one more board, or their goal"),
        ('{"board": [1, 2, 0, 3], "blank_first": true}', "looks like a goal"),
        ('{"board": [1, 2, 0, 3], "size": {"w": 2, "h": 2}}', "a shape is"),
        ("1 2/0 3, goal: zigzag", "line 1: .*looks like a goal"),
        ("1 2/0 3\ngoal: 1 2 3/4 5 0", "line 2: the board is 2x2, but the goal is 2x3"),
        ("name,a,b,c,d,goal\nfirst,1,2,0,3,zigzag", "line 1: .*looks like a goal"),
        ("name,tiles,cíl\na,1 2/0 3,0 1/2 3", "line 2: two fields hold boards"),
        ("name,tiles,goal\na,1 2/0 3,\nb,,snail", "line 3: there is a goal here, but no board"),
        ("name,tiles\na,1 2/0 3\nb,oops", "line 3: 'oops' is not a board"),
        ('name,tiles\na,1 2/0 3\n"b,0 2/1 3\nc,1 2/3 0', "the quote on line 3 is never closed"),
        ("name,shape,tiles\na,2x8,1 2 3/4 5 0", "line 2: .*not its stated shape"),
        ("shape: 2x3\n1 2 3\n4 5 6\n7 8 0", "line 1: this is not the shape"),
        (f"{' '.join(map(str, FOUR))}\nshape: 2x8", "line 2: a shape must stand above"),
        ('{"a": [1, 2, 0, 3], "a": [1, 2, 3, 0]}', "the key 'a' appears twice"),
        ('[{"tiles": [1, 2, 0, 3]},\n{"tiles": [1, 2', "line 2: this is not valid JSON"),
        ('[{"tiles": null}, {"tiles": [1, 2, 0, 3]}]', r"\[0\]: tiles is empty"),
        (str(np.arange(129 * 129).reshape(129, 129).tolist()), "not 129x129"),
        ("1\n" * 100_000, "128x128"),
        ("name\n" * 100_000, "line 20001: no board"),
        ("[" * 100_000, "nested"),
        ("PK\x03\x04", "save the sheet as CSV"),
        ("135\n7 4\n862", "line 2 has 2 cells"),
        ("1357 4862", "2 cells cannot make a board"),
        ("\n".join(map(str, THREE)), "line 1: 1 stands alone"),
        (str(pd.Series(THREE)), "line 2: "),
        ("# Goal:\n# 0 1\n# 2 3\n1 0\n2 3", "line 1: .*looks like a goal"),
        ("# goal: zigzag\n1 0/2 3", "line 1: .*looks like a goal"),
        ("1 0/2 3 # goal: 0 1/2 3", "line 1: .*looks like a goal"),
        ("1 2   1 2\n0 3   3 0", "line 1: 1 appears twice"),
        ("nothing here", "no board"),
        (" ".join(map(str, range(129 * 129))), "128x128"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_file_the_line_and_the_cause(tmp_path, text, words):
    (tmp_path / "bad.txt").write_text(text, encoding="utf-8")
    with pytest.raises(BoardError, match=rf"bad\.txt.*{words}"):
        read_file(tmp_path / "bad.txt")


@pytest.mark.parametrize(
    "source", [None, 5, {1, 2, 3, 0}, [1.5, 2, 3, 0], [True, 2, 3, 0], [], np.zeros((2, 2))]
)
def test_objects_that_are_not_boards(source):
    with pytest.raises(BoardError):
        Board.parse(source)


@pytest.mark.parametrize(
    "writer", ["repr", "ruled", "double spaced", "bars", "frame printed", "size line"]
)
@settings(max_examples=60)
@given(board=boards(), data=st.data())
def test_a_wrong_tile_is_never_read_as_some_other_board(writer, board, data):
    rows, size = board.grid(), len(board)
    cell, tile = data.draw(st.integers(0, size - 1)), data.draw(st.integers(0, size + 3))
    rows[cell // board.cols][cell % board.cols] = tile
    with suppress(BoardError):
        assert Board.parse(WRITERS[writer](rows)) == board


@settings(max_examples=1500)
@given(st.binary(max_size=40) | st.text('0123 \n,;/|[]{}"x_-#:.ab\t', max_size=40))
def test_anything_gives_boards_or_our_own_error(source):
    with suppress(BoardError):
        assert all(sorted(e.board) == list(range(len(e.board))) for e in read_boards(source))


def test_the_largest_board():
    (board,) = random_boards((128, 128), 1, seed=1)
    assert Board.parse(str(board)) == Board.parse(board.grid()) == Board.parse(list(board)) == board


@pytest.mark.parametrize("notation", MOVE_NOTATIONS)
def test_moves_are_read_back(notation):
    for board in random_boards((3, 4), 10, seed=1):
        moves = construct(Puzzle(board)).moves
        assert read_moves(write_moves(moves, board, notation), board, notation) == moves


def test_moves_as_people_write_them():
    assert (
        write_moves("UR", THREE, "numbers") == "3 5" and write_moves("UR", THREE, "tiles") == "DL"
    )
    for text in "URDD", "u, r, d2", "['Up', 'Right', 'Down', 'Down']", "↑→↓↓", "[3, 5, 4, 2]":
        assert read_moves(text, THREE) == "URDD"
    for text, words in (
        ("UU", "move 2 is U"),
        ("3 8", "move 2 is 8"),
        ("U north", "move 2 is 'north'"),
    ):
        with pytest.raises(MoveError, match=words):
            read_moves(text, THREE)
