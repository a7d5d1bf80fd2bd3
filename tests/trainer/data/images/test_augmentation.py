import numpy as np
import pytest

from oarlock.spec import parse_spec
from oarlock.wire.dataset import Profile
from oarlock_trainer.data.images.augmentation import View, choose_view
from oarlock_trainer.data.index.index import Summary
from support.inputs.datasets import encoded, loading, noise, write

DIGITS, WORDS = [str(digit) for digit in range(10)], ["ant", "bee"]


@pytest.mark.parametrize(
    ("side", "channels", "classes", "given", "expected"),
    [
        (256, 3, WORDS, {}, (224, "resized", True)),
        (256, 3, [str(number) for number in range(1000)], {}, (224, "resized", True)),
        (32, 3, WORDS, {}, (32, "shift", True)),
        (28, 1, WORDS, {}, (28, "none", False)),
        (32, 3, DIGITS, {}, (32, "none", False)),
        (256, 3, ["digit_1", "digit_2"], {}, (224, "none", False)),
        (64, 3, ["Zero", "One", "Two"], {}, (64, "none", False)),
        (200, 3, [*"ABC", "space"], {}, (200, "none", False)),
        (256, 3, WORDS, {"augment": "none"}, (224, "none", False)),
        (28, 1, DIGITS, {"augment": {"shift": 2}}, (28, "shift", False)),
        (28, 1, DIGITS, {"augment": {"flip": True}}, (28, "none", True)),
    ],
)
def test_the_default_suits_the_data_and_the_spec_overrules_it(side, channels, classes, given, expected):
    spec = parse_spec({"model": "convnet", "dataset": "/data", **given})
    values = [0.5] * channels
    profile = Profile(
        height=side, width=side, is_uniform=True, mean=values, std=values, stored_bytes=1, decoded_bytes=1
    )
    view, _ = choose_view(
        spec, Summary.model_construct(classes=classes, is_photographs=False), profile, needs_colour=False
    )
    assert (view.height, view.crop, view.flip) == expected


@pytest.mark.parametrize(("height", "width"), [(256, 341), (341, 256), (256, 2000), (1, 1), (3, 500)])
def test_a_random_crop_lies_inside_its_image_and_keeps_its_bounds(height, width):
    view = View(224, 224, 3, crop="resized", min_area=0.08)
    top, left, rows, columns = np.array([view.box(height, width, draws) for draws in view.draws(np.arange(2000), 0)]).T
    assert min(top.min(), left.min()) >= 0
    assert ((top + rows <= height) & (left + columns <= width) & (rows > 0) & (columns > 0)).all()
    if min(height, width) > 100:
        assert (columns / rows).min() == pytest.approx(3 / 4, abs=0.02)
        assert (columns / rows).max() == pytest.approx(4 / 3, abs=0.03)
        assert (rows * columns).min() / (height * width) == pytest.approx(0.08, abs=0.01)


def test_a_batch_is_shifted_and_flipped_as_numpy_would(tmp_path):
    images = [noise(number, 8, 8) for number in range(200)]
    files = {f"{WORDS[number // 100]}/{number:03}.png": encoded(image) for number, image in enumerate(images)}
    spec = {"dataset": {"uri": str(write(tmp_path / "data", files)), "holdOut": 0}, "batchSize": 200}
    with loading(tmp_path, spec) as job:
        seen = job.pixels(0)
    moves = set()
    for image, row in zip(seen, job.order.batch(1), strict=True):
        padded = np.pad(images[row], ((1, 1), (1, 1), (0, 0)), "reflect")
        every = ((down, across, way) for down in range(3) for across in range(3) for way in (1, -1))
        [move] = [(d, a, way) for d, a, way in every if np.array_equal(padded[d : d + 8, a : a + 8][:, ::way], image)]
        moves.add(move)
    assert len(moves) == 18


def test_evaluation_sees_the_centre_and_nothing_random():
    image, out = noise(0, 256, 320), np.empty((224, 224, 3), np.uint8)
    View(224, 224, 3, centre_share=7 / 8, crop="resized", flip=True).for_evaluation().render(image, [], out)
    assert np.array_equal(out, image[16:240, 48:272])
