import io
import tracemalloc

import numpy as np
import pytest

import vitalife as vl
from tests.render.decoding import frames_of, opened, pixels_of
from vitalife._render import Recording, write_gif
from vitalife._render.gif import GifWriter
from vitalife._support.job import Job

GLIDER = vl.World.from_array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
BLOCK = vl.World.from_array([[1, 1], [1, 1]])


def encoded(frames, palette=bytes(3)):
    with GifWriter(file := io.BytesIO(), 10, palette) as gif:
        for frame in frames:
            gif.add(frame)
    return file.getvalue()


@pytest.mark.parametrize("cell_size", [1, 9])
@pytest.mark.parametrize("rule", ["Life", "Immigration", "B2/S34H", "B2/S/C4", "B2/S3/C256"])
def test_each_frame_is_the_picture_of_its_generation(rule, cell_size):
    world = vl.World.random("torus:20x12", seed=1, rule=rule)
    frames, _ = frames_of(world.animate(frames=4, step=3, cell_size=cell_size))
    assert np.array_equal(
        frames, [pixels_of(world.step(n).picture(cell_size=cell_size)) for n in (0, 3, 6, 9)]
    )


def test_by_default_it_loops_thirty_frames_at_ten_a_second():
    gif = GLIDER.animate()
    assert (opened(gif).info["loop"], frames_of(gif)[1]) == (0, [100] * 30)


@pytest.mark.parametrize("world", [GLIDER, BLOCK, vl.World()], ids=["moving", "still", "empty"])
@pytest.mark.parametrize("fps", [0.01, 7, 30, 50, 60, 144])
def test_the_speed_is_true_at_every_frame(world, fps):
    _, delays = frames_of(world.animate(frames=60, fps=fps, cell_size=1))
    assert min(delays) >= 20
    if fps <= 50:
        assert abs(np.cumsum(delays) - np.arange(1, 61) * 1000 / fps).max() <= 5
    assert abs(sum(delays) - 60_000 / fps) <= 15


def test_the_default_region_is_everything_the_run_touches():
    frames, _ = frames_of(GLIDER.animate(frames=41, cell_size=1))
    assert frames[0].shape[:2] == (13, 13)
    assert [(frame[:, :, 0] == 0).sum() for frame in frames] == [5] * 41


def test_a_region_crops_the_picture_and_not_the_run():
    frames, _ = frames_of(GLIDER.animate(frames=2, step=40, region=(10, 10, 3, 3), cell_size=1))
    assert np.array_equal([frame[:, :, 0] == 0 for frame in frames], [np.zeros((3, 3)), GLIDER.to_array()])


@pytest.mark.parametrize(
    ("recording", "moments"),
    [
        (Recording(), [0, 1, 2]),
        (Recording(generations=0), [0]),
        (Recording(frames=1), [0]),
        (Recording(frames=2, step=5), [0, 5]),
        (Recording(generations=7, step=3), [0, 3, 6, 7]),
        (Recording(generations=10, frames=4), [0, 3, 6, 10]),
        (Recording(generations=2, frames=9), [0, 1, 2]),
        (Recording(generations=4), [0, 1, 2, 3, 4]),
        (Recording(generations=8), [0, 3, 6, 8]),
    ],
)
def test_which_generations_are_shown(recording, moments):
    assert list(recording.schedule(default_frames=3, thin_out_above=5).moments()) == moments


def test_progress_rises_to_its_total():
    reports = []
    write_gif(
        GLIDER._state, io.BytesIO(), Job(progress=lambda *pair: reports.append(pair)), recording=Recording(5)
    )
    assert reports == sorted(reports)
    assert reports[-1] == (10, 10)


def test_memory_does_not_grow_with_the_frames(tmp_path):
    world, peaks = vl.World.random("torus:64x64", seed=1), []
    for frames in (2, 10, 150):
        tracemalloc.start()
        world.animate(tmp_path / "a.gif", frames=frames, cell_size=5)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


def test_a_notebook_plays_an_animation_and_shows_a_world(tmp_path):
    in_memory, on_disk = GLIDER.animate(frames=2), GLIDER.animate(tmp_path / "a.gif", frames=2)
    assert 'src="data:image/gif;base64,R0lGODlh' in in_memory._repr_html_()
    assert on_disk._repr_html_() == in_memory._repr_html_()
    assert (in_memory._repr_png_(), GLIDER.picture()._repr_html_()) == (None, None)
    assert opened(GLIDER._repr_png_()).format == opened(GLIDER.picture()._repr_png_()).format == "PNG"


@pytest.mark.parametrize("count", [1, 2, 3, 4, 128, 255, 256])
def test_ready_frames_with_a_palette_of_any_size(count):
    chance = np.random.default_rng(count)
    palette, frames = chance.integers(0, 256, (count, 3), np.uint8), chance.integers(0, count, (3, 9, 40))
    assert np.array_equal(frames_of(encoded(frames, palette=palette.tobytes()))[0], palette[frames])


@pytest.mark.parametrize(
    ("shapes", "message"), [([], "at least one"), ([(2, 2), (3, 2)], "same size"), ([(1, 70000)], "70000x1")]
)
def test_impossible_frames_are_refused(shapes, message):
    with pytest.raises(vl.VitaError, match=message):
        encoded(np.zeros(shape) for shape in shapes)
