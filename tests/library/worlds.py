from hypothesis import strategies as st

from vitalife._geometry.grid_text import parse_grid

GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
PLAIN_GRIDS = ["infinite", "torus:7x4", "box:6x5", "torus:1x2", "tube:infx6", "strip:5xinf"]
SYMMETRIC_GRIDS = [*PLAIN_GRIDS, "torus:6x5,shift-x=2", "klein:5x4", "cross:4x5"]

grids = st.sampled_from([*SYMMETRIC_GRIDS, "sphere:5x5", "klein:6x4,shift-x=1"]).map(parse_grid)


def cells_of(world):
    return set(map(tuple, world.cells().tolist()))
