import struct
import zlib
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans

import mlsteps
from mlsteps.algorithms.image_segmentation import source
from mlsteps.algorithms.kmeans.algorithm import State, lloyd
from mlsteps.algorithms.kmeans.nearest import Nearest
from mlsteps.data.scaling import Scaling
from tests.scenes import replay
from tests.support import command_line, strict_json

NAME = "image-segmentation"
PHOTOS = Path(source.__file__).with_name("photos")
ASTRONAUT = np.asarray(Image.open(PHOTOS / "astronaut.png"))
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def saved(picture, kind="PNG", **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(np.array(picture, np.uint8))
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def spec(content, seed=0, **params):
    return {"algorithm": NAME, "seed": seed, "params": params, "data": {"image": b64encode(content).decode()}}


def repainted(result):
    return np.array(result["centres"])[result["labels"]]


def test_four_pixels_by_hand(api):
    run = api.stream(spec(saved([[(0, 0, 0), (0, 0, 0)], [(30, 0, 0), (250, 250, 250)]]), k=2))
    assert run.status == "converged"
    assert repainted(run.result).tolist() == [[[10, 0, 0]] * 2, [[10, 0, 0], [250] * 3]]
    assert run.result["inertia"] == 10**2 + 10**2 + 20**2
    assert sorted(zip(run.result["palette"], run.result["sizes"], strict=True)) == [
        ("#0a0000", 3),
        ("#fafafa", 1),
    ]


@pytest.mark.parametrize("position", [0, 0.7])
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn_on_every_pixel(seed, position):
    picture = ASTRONAUT[::6, ::4] // 8 * 8  # many pixels share a colour
    run = mlsteps.run(NAME, picture, k=6, position=position, seed=seed)
    y, x = np.indices(picture.shape[:2]).reshape(2, -1)
    stride = position * 255 / 128
    points = np.column_stack([picture.reshape(-1, 3), x * stride, y * stride])
    # After one update, so that no pixel is exactly between two centres.
    first = run.step(7)["state"]
    start = np.column_stack([first["centres"], np.array(first.get("positions", np.zeros((6, 2)))) * stride])
    theirs = KMeans(6, init=start, n_init=1, tol=0).fit(points)
    assert np.ravel(run.result["labels"]).tolist() == theirs.labels_.tolist()
    assert np.allclose(run.result["centres"], theirs.cluster_centers_[:, :3])
    assert run.result["inertia"] == pytest.approx(theirs.inertia_)
    assert run.result["sizes"] == np.bincount(theirs.labels_).tolist()


@given(st.integers(0, 999), st.integers(1, 9), st.sampled_from([0.01, 0.3, 5]))
def test_skipping_safe_points_never_changes_the_nearest_centre(seed, k, stride):
    random = np.random.RandomState(seed)
    points, centres = random.normal(size=(300, 3)), random.normal(size=(k, 3))
    nearest = Nearest(points, centres, 0)
    for _ in range(12):
        assert nearest(centres).tolist() == cdist(points, centres).argmin(axis=1).tolist()
        centres = centres + stride * random.normal(size=(k, 3)) * (random.rand(k, 1) < 0.5)


def test_an_empty_cluster_takes_the_farthest_point_not_the_heaviest():
    points, weights = np.array([[0.0], [2], [10], [13]]), np.array([1.0, 50, 1, 1])
    start = State("start", 0, Scaling.fit(points, False), 1, np.array([[0.0], [10], [99]]))
    reseed = next(state for state in lloyd(points, start, 9, weights) if state.phase == "reseed")
    assert (reseed.centres[2], reseed.sizes.tolist(), reseed.inertia) == (13, [51, 1, 1], 50 * 2**2)


def test_the_picture_shown_is_the_result(api):
    run = api.stream(spec(saved(ASTRONAUT[::16, ::8]), k=3))
    shown = dict(replay(run.steps))["data/painted"]
    assert (shown["rows"], shown["columns"]) == (32, 64)
    assert list(shown["values"]) == np.ravel(run.result["labels"]).tolist()
    assert [f"#{colour:06x}" for colour in shown["palette"]] == run.result["palette"]


def test_a_run_cut_short_is_not_called_converged():
    assert mlsteps.run(NAME, "coffee", max_iterations=2).status == "limit"


def test_why_names_the_pixel_and_its_distances(api):
    asked = spec(saved([[(0, 0, 0), (0, 0, 0)], [(30, 0, 0), (30, 240, 0)]]), k=2)
    text = api.explain(asked, x=0.5, y=0.5)["text"].replace("\xa0", " ")
    own, other = ("AB"[label] for label in api.stream(asked).result["labels"][1])
    assert text == (
        "The pixel at (0, 1) has the colour (30, 0, 0). "
        f"It is 20 from centre {own}, 240 from {other}, so it belongs to {own}."
    )
    assert "nearest so far" in api.explain(asked, x=1, y=1, at=0, panel="original")["text"]
    assert api.explain(asked, x=2.5, y=1) is None


def test_the_bundled_pixels_never_change():
    sums = [zlib.crc32(Image.open(PHOTOS / f"{name}.png").tobytes()) for name in ("astronaut", "coffee")]
    assert sums == [4257916255, 3190523734]


def test_two_colours_are_light_and_dark(api):
    dark, light = sorted(api.scenario(NAME, "two").result["centres"])
    assert max(dark) < 70 < 130 < min(light)


def test_seven_colours_tell_suit_wall_and_shadow_apart(api):
    labels = np.array(api.scenario(NAME, "seven").result["labels"])
    patches = labels[360:380, 50:70], labels[180:200, 310:330], labels[310:325, 440:460]
    assert len({np.bincount(patch.ravel()).argmax() for patch in patches}) == 3


def test_fourteen_colours_are_nearly_the_photograph(api):
    assert np.abs(repainted(api.scenario(NAME, "fourteen").result) - ASTRONAUT).mean() < 0.04 * 255


def test_a_weight_on_position_turns_colours_into_regions(api):
    def in_one_piece(**params):
        labels = np.array(api.scenario(NAME, "regions", **params).result["labels"])
        pieces = (ndimage.label(labels == cluster)[0] for cluster in np.unique(labels))
        return sum(np.bincount(piece.ravel())[1:].max() for piece in pieces) / labels.size

    assert in_one_piece(position=0) < 0.5 < 0.8 < in_one_piece()


def _with_palette():
    image = Image.fromarray(np.array([[0, 1]], np.uint8), "P")
    image.putpalette([*RED, *BLUE])
    return image


_DEEP = Image.fromarray(np.array([[257 * 10, 257 * 200]], np.uint16))
KINDS = {
    "grey": (saved([[10, 200]]), [(10,) * 3, (200,) * 3]),
    "one bit": (saved(Image.fromarray(np.array([[False, True]]))), [(0,) * 3, WHITE]),
    "16 bits": (saved(_DEEP), [(10,) * 3, (200,) * 3]),
    "16 bits, one clear": (saved(_DEEP, transparency=257 * 10), [WHITE, (200,) * 3]),
    "alpha": (saved([[(0, 0, 0, 0), (0, 0, 255, 51)]]), [WHITE, (204, 204, 255)]),
    "grey and alpha": (saved([[(9, 0), (9, 255)]]), [WHITE, (9,) * 3]),
    "palette": (saved(_with_palette()), [RED, BLUE]),
    "palette, one clear": (saved(_with_palette(), transparency=1), [RED, WHITE]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_png_has_the_colours_that_a_person_sees(api, kind):
    content, colours = KINDS[kind]
    assert np.array_equal(repainted(api.stream(spec(content, k=2)).result), [colours])


def test_a_large_turned_photo_is_upright_and_scaled_down(api):
    image, exif = Image.new("RGB", (2000, 1500), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 1000, 1500))
    exif[0x0112] = 6  # turn it clockwise, so that the left is the top
    picture = repainted(api.stream(spec(saved(image, "JPEG", exif=exif), k=2), scene=False).result)
    assert picture.shape == (512, 384, 3)
    assert np.allclose([picture[0, -1], picture[-1, 0]], [RED, BLUE], atol=4)


def _claiming(width, height):
    """A one-pixel PNG whose header gives another size."""
    content = saved([[0]])
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


REFUSED = {
    "GIF": (saved([[0]], "GIF"), "not a JPEG or PNG"),
    "empty": (b"", "not a JPEG or PNG"),
    "half a PNG": (saved(ASTRONAUT[:40])[:9000], "damaged"),
    "half a JPEG": (saved(ASTRONAUT[:40], "JPEG")[:2000], "damaged"),
    "huge": (_claiming(60_000, 50_000), "60,000 × 50,000 pixels"),
    "plain": (saved([[RED, BLUE, RED]]), "only 2 colours"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_bad_picture_is_refused_with_its_cause(api, kind):
    assert REFUSED[kind][1] in api.refusal(spec(REFUSED[kind][0]))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"image": "é!"}, "base64"),
        ({"preset": "cofee"}, "'coffee'"),
        ({"image": "", "preset": "coffee"}, "either"),
    ],
)
def test_bad_data_is_refused_with_its_cause(api, data, cause):
    assert cause in api.refusal({"algorithm": NAME, "data": data})


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 1)])
@pytest.mark.parametrize("position", [0, 100])
def test_the_thinnest_pictures_run(api, shape, position):
    assert api.stream(spec(saved(np.zeros(shape)), k=1, position=position)).status == "converged"


def test_python_takes_a_path_bytes_an_image_or_an_array(tmp_path):
    picture, file = ASTRONAUT[::16, ::16], tmp_path / "photo.png"
    file.write_bytes(saved(picture))
    ways = [
        file,
        str(file),
        saved(picture),
        Image.fromarray(picture),
        picture,
        picture / 255,
        picture.tolist(),
    ]
    for way in ways:
        assert np.allclose(mlsteps.run(NAME, way, k=1).result["centres"], picture.mean(axis=(0, 1)))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("missing.jpg", "cannot be read"),
        (np.zeros((3, 8, 8)), "height × width"),
        ([[1, 2], [3]], "differ in length"),
        ([[np.nan]], "from 0 to 255"),
        ([[300]], "from 0 to 255"),
        ([["red"]], "only numbers"),
    ],
)
def test_python_refuses_what_is_no_picture(value, cause):
    with pytest.raises(mlsteps.Refusal, match=cause):
        mlsteps.run(NAME, value)


def test_the_command_line_reads_a_photo(tmp_path):
    (tmp_path / "photo.jpg").write_bytes(saved(ASTRONAUT[::8, ::4], "JPEG"))
    done = command_line("run", NAME, tmp_path / "photo.jpg", "--set", "k=3", "--result")
    assert done.returncode == 0, done.stderr
    result = strict_json(done.stdout)["result"]
    assert (result["width"], result["height"], len(result["palette"])) == (128, 64, 3)
