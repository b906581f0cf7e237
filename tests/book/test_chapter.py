"""How the book runs one cell of a chapter."""

import pytest
from chapter import Chapter


def value_of(*cells):
    needed = []
    return Chapter().run(list(cells), len(cells) - 1, needed.append), sorted(set(needed))


def test_only_the_cells_that_are_needed_are_run():
    cells = "a = 2", "b = 1 / 0", "def twice(b):\n    return a * b", "twice(4)"
    assert value_of(*cells) == (8, [0, 2])


def test_an_import_brings_neither_its_neighbours_nor_its_cell():
    cells = (
        "import nowhere, math\nfrom os import nothing, sep\n1 / 0\nx = 1",
        "math.floor(2.5), sep",
    )
    assert value_of(*cells)[0][0] == 2


def test_a_cell_is_run_whole_but_for_what_it_shows(capsys):
    first = "from heapq import *\nheap = []\nheappush(heap, 3)\nprint(heap)\nheap.pop()"
    assert value_of(first, "heap")[0] == [3]
    assert capsys.readouterr().out == ""


def test_a_name_is_set_once_and_then_kept():
    chapter, cells = Chapter(), ["seen = []", "seen.append(1)\nlen(seen)"]
    assert [chapter.run(cells, 1, id) for _ in range(2)] == [1, 2]


def test_what_runs_is_what_the_cells_say_now():
    chapter, cells = Chapter(), ["a = 1", "b = a + 1", "b"]
    assert chapter.run(cells, 2, id) == 2
    cells[0] = "a = 5"
    assert chapter.run(cells, 2, id) == 6
    cells[1] = "b = a + 2"
    chapter.refresh(cells, 2, id)
    assert chapter.names["b"] == 7
    cells[1] = "b = a +"
    with pytest.raises(NameError, match="b is not defined"):
        chapter.refresh(cells, 2, id)


def test_a_later_cell_sets_nothing():
    with pytest.raises(NameError):
        Chapter().run(["late", "late = 1"], 0, id)


@pytest.mark.parametrize("broken", ["def mine(:", "return 3", ""])
def test_a_half_written_answer_spoils_no_other_cell(broken):
    assert value_of("a = 1", broken, "a + 1")[0] == 2


@pytest.mark.parametrize("broken", ["def mine(:", "nonlocal a"])
def test_a_syntax_error_has_the_line_that_the_reader_sees(broken):
    with pytest.raises(SyntaxError) as raised:
        value_of(f"# mine\n\n{broken}")
    assert raised.value.lineno == 3
