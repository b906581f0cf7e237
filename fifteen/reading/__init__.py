"""The board reader. docs/notation.md states its rules; `fifteen.notation` is its public face.

Everything that could be a tile, a board, a goal or a shape is accounted for: it is used, or it is
plainly a title, a remark or a comment, or the input is refused. The format is settled once, in
`formats`, and one of `text`, `board_tables` and `objects` then reads it. It knows no `Board`.
"""

from fifteen.reading.formats import read_all, read_one
from fifteen.reading.words import read_shape

__all__ = ["read_all", "read_one", "read_shape"]
