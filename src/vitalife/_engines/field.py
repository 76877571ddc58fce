"""The rectangle in which an engine with a fixed field runs a world that has an infinite side."""

from vitalife._rect import Rect
from vitalife._state import State


def field_for(state: State, generations: int) -> Rect | None:
    """A field whose added edges no cell can cross in `generations`; None if no cell is left.

    Those edges may be walls or joined to each other, since nothing is next to them before the end.
    """
    box = state.cells.bbox
    if box is None:
        return None
    reach = box.grown(generations)
    # Round sizes let the next field reuse this one's masks.
    return state.grid.clip(Rect(reach.x, reach.y, -(-reach.width // 64) * 64, -(-reach.height // 16) * 16))
