import json
import re
from pathlib import Path

import pytest

from fifteen import OptionError, distance_table
from fifteen.cli import main
from fifteen.teaching import write_worksheets
from fifteen.teaching.class_lists import read_class_list
from fifteen.teaching.tasks import sheets_for

CLASS_LISTS = Path(__file__).parent / "class_lists"
CLASSES = json.loads((CLASS_LISTS / "expected.json").read_text(encoding="utf-8"))
#: What is asked of a file that leaves a doubt, and the answer.
ASKED = {
    "french_titles.csv": ("1 'Prénom', 2 'Nom de famille', 3 'Numéro'", ["1", "2"], None),
    "two_surnames.csv": (
        "2 'Primer apellido'.*--column",
        ["Nombre", "Primer apellido", "Segundo apellido"],
        None,
    ),
    "windows_1252.csv": ("cp1252 gives 'Iñaki Muñoz.*--encoding", [], "cp1252"),
}


def by_the_printed_rules(start, goal, successors, h, uses_g):
    """What a careful student does: the states in the order taken, and the last g."""
    waiting, best, taken = [start], {start: 0}, []
    while goal not in taken:
        state = min(waiting, key=lambda s: (uses_g * best[s] + h(s), h(s)))  # the oldest of equals
        waiting.remove(state)
        taken.append(state)
        for _, child, cost in successors(state):
            g = best[state] + cost
            if child not in best or (uses_g and g < best[child]):
                best[child], waiting = g, [s for s in waiting if s != child] + [child]
    return taken, best[goal]


def taken_by(result):
    events = [event for event in result.trace.events if event.kind in ("expand", "goal")]
    return [result.trace.states[event.node] for event in events], result.cost


def tile_distances(board):
    homes = [(cell, tile - 1) for cell, tile in enumerate(board) if tile]
    side = board.cols
    return [abs(a // side - b // side) + abs(a % side - b % side) for a, b in homes]


@pytest.mark.parametrize("count", [43, 60])
def test_the_printed_rules_lead_to_the_key_and_everyone_has_other_boards(count):
    sheets = list(sheets_for([""] * count, seed=3))
    for sheet in sheets:
        for run, h, uses_g in [
            (sheet.greedy, lambda board: sum(map(bool, tile_distances(board))), False),
            (sheet.astar, lambda board: sum(tile_distances(board)), True),
        ]:
            ends = run.problem.start, run.problem.goal
            assert by_the_printed_rules(*ends, run.problem.successors, h, uses_g) == taken_by(run)
            assert run.expanded == 12 > run.length
    assert len({str(sheet.question.problem.graph) for sheet in sheets}) == count
    assert len({(s.question.admissible, s.question.consistent) for s in sheets}) == 3
    assert len({s.greedy.problem.start for s in sheets}) == count
    assert len({s.astar.problem.start for s in sheets}) == count
    assert len({board for s in sheets for board in s.boards}) == 3 * count


def test_the_key_has_the_answers_and_the_sheets_do_not(tmp_path):
    sheets, key = (file.read_text(encoding="utf-8") for file in write_worksheets(4, tmp_path))
    assert set(re.findall(r'class="answer">(.*?)<', sheets)) == {"&nbsp;"}
    for sheet in sheets_for([""] * 4, 1):
        order = ", ".join(sheet.question.orders()["astar"])
        assert order in key and order not in sheets and sheet.question.conventions() in sheets
    verdicts = re.findall(r'Solvable\? <span class="answer">(\w+)', key)[::3]
    small = [sheet.boards[0] for sheet in sheets_for([""] * 4, 1)]
    assert verdicts == ["yes" if board in distance_table((3, 3)) else "no" for board in small]


def test_a_key_that_was_handed_out_survives_a_corrected_run(tmp_path, capsys):
    (names := tmp_path / "class.txt").write_text("Ая\r\n\r\n李\r\n", encoding="utf-16")
    command = ["worksheets", "--names", str(names), "--out", str(tmp_path)]
    assert main(command) == main(command) == 0
    key = (tmp_path / "key.html").read_text(encoding="utf-8")
    assert re.findall("<bdi>(.*)</bdi>", key) == ["Ая", "李"]
    assert not list(tmp_path.glob("earlier*"))
    for seed in "2", "3":
        assert main([*command, "--seed", seed]) == 0 and "are now in" in capsys.readouterr().err
    assert (tmp_path / "earlier-1" / "key.html").read_text(encoding="utf-8") == key
    assert len({file.read_bytes() for file in tmp_path.rglob("key.html")}) == 3


def test_names_come_from_a_spreadsheet(tmp_path, capsys):
    table = tmp_path / "class.csv"
    command = ["worksheets", "--names", str(table), "--out", str(tmp_path)]
    table.write_text("Ann;a@example.org\n", encoding="utf-8")
    assert main(command) == 2 and "several columns" in capsys.readouterr().err
    table.write_text('Email,Name\na@example.org,"Müller, Anna"\n,\n', encoding="utf-8-sig")
    assert main(command) == 0 and "for 1 student." in capsys.readouterr().out
    key = (tmp_path / "key.html").read_text(encoding="utf-8")
    assert re.findall("<bdi>(.*)</bdi>", key) == ["Müller, Anna"]


@pytest.mark.parametrize("name", CLASSES)
def test_class_lists_as_registries_export_them(name):
    if isinstance(expected := CLASSES[name], str):
        with pytest.raises(OptionError, match=f"{name}: {expected.removeprefix('error: ')}"):
            read_class_list(CLASS_LISTS / name, [])
    elif isinstance(expected, dict):
        question, columns, encoding = ASKED[name]
        with pytest.raises(OptionError, match=question):
            read_class_list(CLASS_LISTS / name, [])
        assert read_class_list(CLASS_LISTS / name, columns, encoding).names == expected["or error"]
    else:
        assert read_class_list(CLASS_LISTS / name, []).names == expected


@pytest.mark.parametrize(
    "text",
    [
        "Nombre,Apellidos,Correo\nAda,King,a@example.org",
        "Last Name,Legal First Name\nKing,Ada",
        "Name,Vorname(n)\nKing,Ada",
        "Student,Student's name\n1001,Ada King",
        "Name,Mark\nAda King,3\n\nName,Mark\nAverage,3",
    ],
)
def test_other_titles_for_a_name(tmp_path, text):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert read_class_list(tmp_path / "class.csv", []).names == ["Ada King"]


def test_the_command_shows_its_choice_of_columns_and_can_be_overruled(tmp_path, capsys):
    (table := tmp_path / "class.txt").write_text("Nr;Vorname;Name;Kurs\n1;Ana;Roth;B", "utf-8")
    for number, (columns, words) in enumerate(
        [
            ([], "the columns 'Vorname' and 'Name': Ana Roth"),
            (["--column", "kurs"], "the column 'Kurs': B"),
            (["--column", "3", "--column", "1"], "the columns 'Name' and 'Nr': Roth 1"),
        ]
    ):
        command = ["worksheets", "--names", str(table), "--out", str(tmp_path / str(number))]
        assert main(command + columns) == 0 and words in capsys.readouterr().out
    for column, words in ("Note", "no row has the title 'Note'"), ("9", "from 1 to 4"):
        assert main([*command, "--column", column]) == 2 and words in capsys.readouterr().err
    table.write_text("1,Ana Roth,a@example.org", "utf-8")
    assert main(command) == 2 and "several columns" in capsys.readouterr().err


def names_in(tmp_path, text, *columns, **options):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    return read_class_list(tmp_path / "class.csv", list(columns), **options).names


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Students;2\nID;Name\n1;Ada King\n2;Bo Mean", []),
        ("Name:;Search\nID;Name\n1;Ada King\n2;Bo Mean", []),
        ("Name,Role\nAda King,Student\nBo Mean,Student", []),
        ("ID;Name\n1;Ada King\n2;Bo Mean\nTotal;2 students\nPrinted by;Registry", []),
        ("Name\nAda King\nBo Mean\n\n2 students", []),
        ("Name,ID\nAda King,1\n\nBo Mean,", []),
        ("ID,Name\n1,Ada King\n,Bo Mean", []),
        (",Name,Mark\n0,Ada King,absent\n1,Bo Mean,3", []),
        ("Details,,Marks\nID,Name,Week 1\n1,Ada King,3\n2,Bo Mean,4", []),
        ("Name,Last\nAda,King\nBo,Mean", []),
        ("| Name | ID |\n|---|---|\n| Ada King | 1 |\n| Bo Mean | 2 |\n| Page 1 of 2 |", []),
        ("CS 101\nAda King\nBo Mean", []),
        ("First,Last\nAda,King\nBo,Mean", []),
        ("Name,First name\nAda King,Ada\nBo Mean,Bo", []),
        ("Class 3\n\nName\nAda King\nBo Mean", []),
        ("Αριθμός;Όνομα\n1;Ada King\n2;Bo Mean", ["2"]),
        ("Search, autumn\nΑ;Β;Γ\n1;Ada;King\n2;Bo;Mean", ["2", "3"]),
        ("Όνομα;Επώνυμο\nAda;King\nBo;Mean", ["Όνομα", "Επώνυμο"]),
        ("1;Ada King\n2;Bo Mean", ["2"]),
    ],
)
def test_the_table_is_found_by_its_shape(tmp_path, text, columns):
    assert names_in(tmp_path, text, *columns) == ["Ada King", "Bo Mean"]


@pytest.mark.parametrize(
    ("text", "columns", "words"),
    [
        ("Student;Group\n20260001;A\n20260002;B", [], "1 'Student', 2 'Group'"),
        ("Name;Group;Name\nAda King;A;Dr Roe", [], "3 'Name'"),
        ("Name,ID,,Name,ID\nAda,1,,Bo,2", ["Name"], "several columns have the title"),
        ("Name,Email\nKing, Ada,a@example.org", ["Name"], "quote its name"),
        ("Surname;Group\nKing;A", [], "--column"),
        ("No;Who;Role\n1;Ada King;Student\n2;Bo Mean;Student", [], "2 'Who'"),
        ("Όνομα;Επώνυμο\nAda;King", ["1", "2"], "line 1 .* may be the titles or a student"),
        ("ID,Name\n1,King, Ada\n2,Bo\n3,Cy", [], "line 2 .* quote its name"),
        ("Ada\n" * 20_000, [], "limit of 10,000 lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubt_is_a_question(tmp_path, text, columns, words):
    with pytest.raises(OptionError, match=words):
        names_in(tmp_path, text, *columns)


def test_the_first_row_is_a_student_when_the_teacher_says_so(tmp_path):
    assert names_in(tmp_path, "Ada;King\nBo;Mean", "1", "2", has_titles=False)[0] == "Ada King"


def test_the_command_names_each_row_that_gets_no_sheet(tmp_path, capsys):
    command = ["worksheets", "--names", str(CLASS_LISTS / "footer.csv"), "--out", str(tmp_path)]
    assert main(command) == 0
    assert re.findall(r"No sheet for line (\d)", capsys.readouterr().err) == ["1", "7", "8"]


def test_namesakes_are_told_apart_but_not_by_their_marks(tmp_path):
    listed = "Mark,Name,ID\n3,Bo Li,17\n5,Ada King,18\n1,Bo Li,19"
    assert names_in(tmp_path, listed) == ["Bo Li (17)", "Ada King", "Bo Li (19)"]
    _, key = write_worksheets(names_in(tmp_path, "Mark,Name\n3,Bo Li\n5,Bo Li"), tmp_path)
    assert re.findall("<bdi>(.*)</bdi>", key.read_text("utf-8")) == ["Bo Li (1)", "Bo Li (2)"]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου"], "cp1253"),
        (["山田太郎", "佐藤花子"], "cp932"),
        (["김민준", "이서연"], "cp949"),
        (["Jürgen Müller", "Sören Groß"], "cp1252"),
        (["Ayşe Yılmaz"], "cp1254"),
    ],
)
def test_names_in_other_encodings(tmp_path, names, encoding):
    (tmp_path / "class.txt").write_text("\n".join(names), encoding=encoding)
    assert read_class_list(tmp_path / "class.txt", []).names == names


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("José Muñoz\nZoë Müller", "cp1252"),
        ("Name;ID\nJosé Muñoz;1", "cp1252"),
        ("Niccolò Rossi\nAnna Bianchi", "cp1252"),
        ("Jiří Dvořák\nTomáš Černý", "cp1250"),
    ],
)
def test_where_encodings_tie_the_message_shows_the_right_one(tmp_path, text, encoding):
    (tmp_path / "class.txt").write_text(text, encoding=encoding)
    word = next(word for word in text.split() if not word.isascii())
    with pytest.raises(OptionError, match=f"{encoding} gives '{word}"):
        read_class_list(tmp_path / "class.txt", [])


def test_an_encoding_that_is_wrong_or_unknown_is_named():
    for encoding in "utf-8", "klingon":
        with pytest.raises(OptionError, match=f"cannot be read as {encoding}"):
            read_class_list(CLASS_LISTS / "windows_1252.csv", [], encoding)


@pytest.mark.parametrize("students", [0, -1, 10**9, [], "Ann", ["x" * 101]])
def test_a_bad_class_is_refused(students, tmp_path):
    with pytest.raises(OptionError):
        write_worksheets(students, tmp_path)
