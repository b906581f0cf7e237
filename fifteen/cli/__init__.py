"""The command line. A command loads libraries only when it runs, so small jobs start at once."""

import argparse
import errno
import os
import sys
from collections.abc import Sequence
from io import BytesIO, TextIOWrapper
from typing import Any

from fifteen import __version__
from fifteen.cli import check, experiment, lab, slides, solve, worksheets
from fifteen.errors import FifteenError, RunError

COMMANDS: list[Any] = [lab, solve, check, experiment, slides, worksheets]
FAILED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


def parser() -> argparse.ArgumentParser:
    """Each command's module gives its summary, its EXAMPLES, `add_arguments` and `run`."""
    plain = argparse.RawDescriptionHelpFormatter
    first_examples = "".join(command.EXAMPLES.splitlines(keepends=True)[0] for command in COMMANDS)
    top = argparse.ArgumentParser(
        "fifteen",
        description="A course on state-space search, taught on the 15-puzzle.",
        epilog=f"examples:\n{first_examples}",
        formatter_class=plain,
    )
    top.add_argument("--version", action="version", version=f"fifteen {__version__}")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    for command in COMMANDS:
        name, about = command.__name__.rpartition(".")[2], command.__doc__
        examples = f"examples:\n{command.EXAMPLES}"
        own = commands.add_parser(
            name, help=about, description=about, epilog=examples, formatter_class=plain
        )
        command.add_arguments(own)
        own.set_defaults(run=command.run)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    for name in "stdin", "stdout":
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, TextIOWrapper(BytesIO(), "utf-8"))
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):  # a name in any script must print in any locale
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = parser().parse_args(argv)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
        return status
    except (FifteenError, OSError) as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting complains
            return PIPE_CLOSED
        cause = str(error)
        if isinstance(error, OSError) and error.filename:
            cause = f"{error.filename}: {error.strerror}"  # without its number
        print(f"fifteen: {cause}", file=sys.stderr)
        return FAILED if isinstance(error, RunError) else BAD_INPUT
    except KeyboardInterrupt:
        print("fifteen: interrupted", file=sys.stderr)
        return INTERRUPTED


def _is_closed_pipe(error: Exception) -> bool:
    if isinstance(error, OSError) and sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None  # with a name, it is the name that is invalid
    return isinstance(error, BrokenPipeError)
