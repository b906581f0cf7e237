"""How the reader's time and memory grow with the number of boards.

uv run python benchmarks/reader.py
"""

import tracemalloc
from time import process_time

from fifteen import random_boards
from fifteen.notation import read_boards

STYLES = {
    "one a line": lambda board: " ".join(map(str, board)),
    "slashes": str,
    "named": lambda board: f"p{hash(board) % 10**6}: {board}",
    "grids": lambda board: str(board).replace("/", "\n") + "\n",
    "a table": lambda board: f"name,{board}",
}


def main() -> None:
    boards = random_boards((4, 4), 100_000, seed=1)
    for style, write in STYLES.items():
        for count in 10_000, 100_000:
            text = "\n".join(map(write, boards[:count]))
            began = process_time()
            assert len(read_boards(text)) == count
            seconds = process_time() - began
            tracemalloc.start()
            read_boards(text)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            print(f"{style:11} {count:7,} boards {seconds:5.1f} s {peak:4.0f} MB", flush=True)


if __name__ == "__main__":
    main()
