"""Labels for the points of a chart, each where it covers nothing else."""

from itertools import product
from math import cos, radians, sin
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox

SIZE, MARKER_RADIUS, GAP = 11, 5, 2  # points
REACHES = range(8, 220, 12)  # past the first, a thin line leads to the point
DIRECTIONS = sorted(range(0, 360, 15), key=lambda angle: abs(angle - 45))


def point_label(axes: Axes, text: str, point: tuple[float, float], colour: str) -> Annotation:
    """A label that is still to be given its place."""
    leader = {"arrowstyle": "-", "color": colour, "lw": 0.7, "shrinkA": 0, "shrinkB": 4}
    style: dict[str, Any] = {"size": SIZE, "color": colour, "ha": "center", "va": "center"}
    label = axes.annotate(
        text, point, (0, 0), textcoords="offset points", arrowprops=leader, **style
    )
    label.set_in_layout(False)
    return label


def move_apart(labels: list[Annotation], axes: Axes) -> None:
    """Give each label the nearest free place in the axes. The rest of the chart must be there."""
    if not labels:
        return
    picture: Any = axes.figure
    picture.draw_without_rendering()
    scale = picture.dpi / 72
    paths = [axes.transData.transform_path(line.get_path()) for line in axes.lines]
    points = [point for path in paths for point, _ in path.iter_segments(simplify=False)]
    taken = [Bbox([point, point]).padded(MARKER_RADIUS * scale) for point in points]
    for label in labels:
        centred = Text.get_window_extent(label)
        for reach, angle in product(REACHES, map(radians, DIRECTIONS)):
            across = cos(angle) * (reach * scale + centred.width / 2)
            up = sin(angle) * (reach * scale + centred.height / 2)
            box = centred.translated(across, up)
            is_inside = all(axes.bbox.contains(*corner) for corner in box.corners())
            is_free = is_inside and not box.count_overlaps(taken)
            if is_free and not any(path.intersects_bbox(box, filled=False) for path in paths):
                label.xyann = across / scale, up / scale
                taken.append(box.padded(GAP * scale))
                break
        else:
            label.remove()  # it would hide another
        if label.arrow_patch:
            label.arrow_patch.set_visible(reach > REACHES[0])
