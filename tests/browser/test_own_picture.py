"""A person's own picture, on the segmentation page."""

from base64 import b64encode

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.algorithms.test_image_segmentation import BLUE, KINDS, RED, repainted, saved
from tests.browser.exported import Exported, open_offline
from tests.browser.player import Player

PAGE = "/play/image-segmentation?k=2"


def pick(player, content, kind):
    with player.page.expect_file_chooser() as chooser:
        player.button("Use my own picture…").click()
    chooser.value.set_files({"name": "picture", "mimeType": kind, "buffer": content})


def hand_over(player, event, content):
    player.page.evaluate(
        """([kind, text]) => {
            const files = new DataTransfer();
            files.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], "a.png", {type: "image/png"}));
            const event = kind === "drop" ? new DragEvent(kind, {dataTransfer: files, bubbles: true})
                : new ClipboardEvent(kind, {clipboardData: files, bubbles: true});
            document.body.dispatchEvent(event);
        }""",
        [event, b64encode(content).decode()],
    )


def result_of_own(player):
    expect(player.button("Your picture")).to_have_attribute("aria-pressed", "true")
    player.page.wait_for_function("() => !studio.session.waiting && studio.session.run.end")
    return player.page.evaluate("studio.session.run.end.result")


def test_a_phone_photo_is_sent_upright_and_small_and_fits_in_a_link(player, new_page):
    image, exif = Image.new("RGB", (4000, 3000), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 2000, 3000))
    exif[0x0112] = 6  # turn it clockwise, so that the left is the top
    pick(player.open(PAGE), saved(image, "JPEG", exif=exif), "image/jpeg")
    result = result_of_own(player)
    picture = repainted(result)
    assert picture.shape == (512, 384, 3)
    assert np.allclose([picture[0, -1], picture[-1, 0]], [RED, BLUE], atol=5)
    assert len(player.spec["data"]["image"]) < 50_000

    player.page.wait_for_function("() => location.hash")
    friend = Player(new_page(), "").open(player.page.url)
    assert result_of_own(friend)["inertia"] == result["inertia"]


def test_a_dropped_or_pasted_png_has_the_colours_that_a_person_sees(player):
    player.open(PAGE)
    for event, kind in zip(
        ["drop", "paste"] * 2, ["alpha", "16 bits", "palette, one clear", "grey"], strict=True
    ):
        player.press("Coffee")
        content, colours = KINDS[kind]
        hand_over(player, event, content)
        assert np.array_equal(repainted(result_of_own(player)), [colours])


def test_a_file_that_is_no_picture_says_so_and_leaves_the_run(player):
    pick(player.open(PAGE), b"x,y\n1,2\n", "text/csv")
    expect(player.page.get_by_role("alert").filter(has_text="JPEG or PNG")).to_be_visible()
    assert player.spec["data"] == {"preset": "astronaut"}


def test_a_pixel_under_the_pointer_is_explained(player):
    player.open(f"{PAGE}&step=end").click(100.5, 150.5)
    expect(player.page.get_by_text("The pixel at").first).to_contain_text("so it belongs to")


def test_a_picture_too_large_for_a_link_says_so_and_still_exports(player, new_page, tmp_path):
    noise = np.random.RandomState(0).randint(256, size=(512, 512, 3))
    pick(player.open(f"{PAGE}&max_iterations=3"), saved(noise), "image/png")
    result_of_own(player)
    expect(player.page.get_by_role("alert").filter(has_text="too large for a link")).to_be_visible()
    caption = player.seek(4).caption.inner_text()

    player.button("Export").click()
    player.page.get_by_role("button", name="Web page").click()
    with player.page.expect_download() as download:
        player.button("Save page").click()
    download.value.save_as(tmp_path / "figure.html")
    page, asked = open_offline(new_page, tmp_path / "figure.html")
    expect(Exported(page).seek(4).caption).to_have_text(caption)
    assert asked == []
