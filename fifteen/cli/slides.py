"""Run the lecture, and write it as one HTML file with live views, to present from any browser."""

from argparse import ArgumentParser, Namespace

from fifteen._support.paths import NOTEBOOKS

EXAMPLES = """\
  fifteen slides --out lecture.html
  fifteen slides fifteen-course/lecture.ipynb --out lecture.html
  fifteen slides fifteen-course/lecture.ipynb --no-run
"""


def add_arguments(parser: ArgumentParser) -> None:
    own = "your own deck (default: the course's)"
    parser.add_argument("notebook", nargs="?", default=NOTEBOOKS / "lecture.ipynb", help=own)
    parser.add_argument("--out", metavar="FILE.html", default="lecture.html")
    parser.add_argument(
        "--no-run", action="store_true", help="take its saved outputs; views are still pictures"
    )


def run(arguments: Namespace) -> int:
    from fifteen.teaching import export_slides

    count = export_slides(arguments.out, arguments.notebook, run=not arguments.no_run)
    print(f"Wrote {count} slides to {arguments.out}. Open it in a browser; S shows your notes.")
    return 0
