"""Make a printable worksheet for each student, and a key."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fifteen._support.display import counted, printable
from fifteen._support.progress import note
from fifteen.errors import OptionError

EXAMPLES = """\
  fifteen worksheets --count 30 --out week1
  fifteen worksheets --names class.txt --seed 2 --out week2

Open DIR/sheets.html and DIR/key.html in a browser, and print them.
"""
NAMES_SHOWN = 5


def add_arguments(parser: ArgumentParser) -> None:
    students = parser.add_mutually_exclusive_group(required=True)
    students.add_argument("--count", metavar="N", type=int, help="so many sheets, without names")
    students.add_argument(
        "--names", metavar="FILE", type=Path, help="one name on each line, or a CSV file"
    )
    parser.add_argument(
        "--column",
        metavar="TITLE|N",
        action="append",
        default=[],
        help="the column that holds the names; give it twice to join two",
    )
    parser.add_argument("--no-titles", action="store_true", help="the first row is a student")
    parser.add_argument("--encoding", metavar="E", help="of the file, such as cp1252")
    parser.add_argument(
        "--seed", metavar="S", type=int, default=1, help="another seed, other tasks"
    )
    parser.add_argument("--out", metavar="DIR", required=True)


def run(arguments: Namespace) -> int:
    from fifteen.teaching import write_worksheets
    from fifteen.teaching.class_lists import read_class_list

    students = arguments.count
    if arguments.names:
        students, source, left_out = read_class_list(
            arguments.names, arguments.column, arguments.encoding, not arguments.no_titles
        )
        shown = "; ".join(map(printable, students[:NAMES_SHOWN]))
        print(f"Names from {source}: {shown}{'; …' if students[NAMES_SHOWN:] else ''}")
        for row in left_out:
            note(f"No sheet for {row}.")
    elif arguments.column:
        raise OptionError("--column goes with --names")
    sheets, key = write_worksheets(students, arguments.out, arguments.seed)
    count = len(students) if arguments.names else students
    print(f"Wrote {sheets} and {key}, for {counted(count, 'student')}.")
    return 0
