"""Export the lecture as one HTML file that needs neither Python nor a network."""

from argparse import ArgumentParser, Namespace

from fifteen.paths import NOTEBOOKS

EXAMPLES = """\
  fifteen slides --out lecture.html
  fifteen slides my-course/lecture.ipynb --out lecture.html
"""


def add_arguments(parser: ArgumentParser) -> None:
    own = "your own deck, run and saved (default: the course's)"
    parser.add_argument("notebook", nargs="?", default=NOTEBOOKS / "lecture.ipynb", help=own)
    parser.add_argument("--out", metavar="FILE.html", default="lecture.html")


def run(arguments: Namespace) -> int:
    from fifteen.teaching import export_slides

    print(f"Wrote {export_slides(arguments.out, arguments.notebook)} slides to {arguments.out}.")
    return 0
