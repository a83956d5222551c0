from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from playwright.sync_api import expect

from mlsteps.registry import ids

SVG = "{http://www.w3.org/2000/svg}"
ENTRIES = {"PNG": "Picture PNG", "SVG": "Vector picture", "GIF": "Animation"}


def ask_for(player, format, panel=None):
    player.button("Export").click()
    player.page.get_by_role("button", name=ENTRIES[format]).click()
    if panel is not None:
        player.page.get_by_role("group", name="What to save").get_by_role("button").nth(1 + panel).click()


def save(player, format):
    with player.page.expect_download(timeout=120_000) as download:
        player.button(f"Save {format}").click()
    return download.value.path().read_bytes()


def saved(player, format, panel=None):
    ask_for(player, format, panel)
    return save(player, format)


def texts_of(svg):
    return {"".join(text.itertext()) for text in svg.iter(f"{SVG}text")}


def pixels(image, size=None):
    return np.asarray(image.convert("RGB").resize(size or image.size, Image.Resampling.BICUBIC), dtype=int)


def unlike(a, b):
    """The share of pixels that plainly differ, among those that are not the ground."""
    return (np.abs(a - b).max(axis=2) > 48).sum() / (a.min(axis=2) < 200).sum()


def assert_svg_looks_like_png(player, new_page, folder):
    png, svg = Image.open(BytesIO(saved(player, "PNG"))), saved(player, "SVG")
    size = tuple(int(ElementTree.fromstring(svg).get(side)) for side in ("width", "height"))
    (folder / "picture.svg").write_bytes(svg)
    page = new_page(*size, offline=True, device_scale_factor=png.width / size[0])
    page.goto((folder / "picture.svg").as_uri())
    shown = Image.open(BytesIO(page.screenshot()))
    assert unlike(pixels(png, size), pixels(shown, size)) < 0.005


@pytest.mark.parametrize("algorithm", ids())
def test_an_svg_on_its_own_looks_like_the_png(player, new_page, tmp_path, algorithm):
    assert_svg_looks_like_png(player.open(f"/play/{algorithm}?step=4"), new_page, tmp_path)


def test_a_surface_is_saved_as_it_is_turned(player, new_page, tmp_path):
    flat = saved(player.open("/play/gradient-descent?step=end"), "PNG")
    player.press("3-D")
    assert saved(player, "PNG") != flat
    assert_svg_looks_like_png(player, new_page, tmp_path)


def test_a_png_is_the_screen_at_print_resolution(player):
    player.open("/play/kmeans?step=3")
    screen = Image.open(BytesIO(player.page.locator("[data-panel=data] canvas").screenshot()))
    png = Image.open(BytesIO(saved(player, "PNG", panel=0)))
    assert png.width >= 2400
    assert png.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    size = (screen.width // 3, screen.height // 3)
    assert unlike(pixels(screen, size), pixels(png, size)) < 0.02


def test_an_svg_has_real_text_and_a_shape_for_every_point(player):
    player.open("/play/kmeans?data=blobs&n=2000&step=3")
    svg = ElementTree.fromstring(saved(player, "SVG"))
    assert svg.find(f".//{SVG}image") is None
    assert len(svg.findall(f".//{SVG}path")) > 2000
    assert player.caption.inner_text() in texts_of(svg)


def test_a_name_stays_text_in_an_svg(player):
    name = "<a>&\"'</text>"
    data = {"points": [[0, 0], [1, 1], [2, 0]], "columns": [name, "bell\a"]}
    player.open("/play/kmeans").page.evaluate("(data) => studio.session.useData(data, {k: 2})", data)
    svg = ElementTree.fromstring(saved(player.settle(), "SVG"))
    assert {name, "bell "} <= texts_of(svg)


def test_a_gif_glides_from_one_step_to_the_other(player):
    player.open("/play/kmeans?step=1")
    first = Image.open(BytesIO(saved(player, "PNG", panel=0)))
    last = Image.open(BytesIO(saved(player.seek(2), "PNG", panel=0)))
    ask_for(player, "GIF", panel=0)
    player.page.get_by_label("From step").fill("1")
    player.page.get_by_label("To step").fill("2")
    gif = Image.open(BytesIO(save(player, "GIF")))
    size = (gif.width // 4, gif.height // 4)
    frames = [pixels(frame, size) for frame in ImageSequence.Iterator(gif)]
    assert gif.info["loop"] == 0
    assert unlike(pixels(first, size), frames[0]) < 0.01
    assert unlike(pixels(last, size), frames[-1]) < 0.01
    assert min(unlike(frames[len(frames) // 2], end) for end in (frames[0], frames[-1])) > 0.01


def test_a_gif_shows_its_progress_and_can_be_cancelled(player):
    downloads = []
    player.open("/play/gradient-descent").page.on("download", lambda download: downloads.append(download))
    ask_for(player, "GIF")
    player.page.get_by_label("From step").fill("-1")
    player.button("Save GIF").click()
    expect(player.page.get_by_role("alert")).to_contain_text(f"from 0 to {player.last}")
    player.page.get_by_label("From step").fill("0")
    player.button("Save GIF").click()
    player.page.wait_for_function("() => document.querySelector('.export-dialog progress')?.value > 0")
    player.button("Cancel").click()
    expect(player.button("Save GIF")).to_be_visible()
    assert downloads == []


DRAWING = """async () => {
  const { svgOf } = await import("/static/js/export/svg.js");
  const blank = (side) => Object.assign(document.createElement("canvas"), { width: side, height: side }).getContext("2d");
  const tile = blank(4);
  for (const [x, y] of [[0, 0], [1, 1], [2, 1], [3, 3]]) tile.fillRect(x, y, 1, 1);
  const draw = (ctx) => {
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, 300, 300);
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(tile.canvas, 10, 10, 80, 80);
    ctx.drawImage(tile.canvas, 1, 0, 2, 2, 100, 10, 80, 40);
    ctx.save();
    ctx.translate(150, 150);
    ctx.rotate(0.4);
    ctx.scale(1.5, 1.5);
    const shade = ctx.createLinearGradient(-40, 0, 40, 0);
    shade.addColorStop(0, "#f00");
    shade.addColorStop(1, "#00f");
    ctx.fillStyle = shade;
    ctx.beginPath();
    ctx.ellipse(0, 0, 45, 20, 0.5, 1, 2, true);
    ctx.fill();
    ctx.clip();
    ctx.fillStyle = "#0008";
    ctx.fillRect(0, 0, 90, -90);
    ctx.restore();
    ctx.beginPath();
    ctx.roundRect(290, 290, -90, -60, 18);
    ctx.moveTo(10, 290);
    ctx.quadraticCurveTo(60, 150, 120, 280);
    ctx.lineWidth = 6;
    ctx.stroke();
  };
  const [real, copy, image] = [blank(300), blank(300), new Image()];
  draw(real);
  const svg = svgOf({ width: 300, height: 300, title: "", family: "", style: "" }, draw);
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  copy.drawImage(image, 0, 0);
  return [real, copy].map((ctx) => ctx.canvas.toDataURL().split(",")[1]);
}"""


def test_images_gradients_and_curves_come_out_as_on_a_canvas(player):
    pictures = player.open("/play/kmeans").page.evaluate(DRAWING)
    assert unlike(*(pixels(Image.open(BytesIO(b64decode(text)))) for text in pictures)) < 0.005
