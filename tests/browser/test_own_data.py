"""Files, pasted cells, the table of points and the CSV downloads, as a person meets them."""

import csv

import pytest
from playwright.sync_api import expect

from tests.tables.support import workbook

FLATS = "Wohnungen\r\nNr;Größe (m²);Miete (€)\r\n1;40,5;1.012,50\r\n2;60;1.500\r\n3;?;900\r\n4;80;2.000\r\n"


def drop(player, content, name="table.csv"):
    transfer = player.page.evaluate_handle(
        """([bytes, name]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [list(content), name],
    )
    for event in ("dragover", "drop"):
        player.page.dispatch_event("[data-panel=data]", event, {"dataTransfer": transfer})
    return player.page.get_by_role("dialog")


def paste(player, text):
    player.page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }""",
        text,
    )
    return player.page.get_by_role("dialog")


def cell(player, name):
    return player.page.get_by_role("textbox", name=name, exact=True)


def downloaded(player, name):
    player.button("Export").click()
    with player.page.expect_download() as download:
        player.page.get_by_text(name, exact=True).click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_a_dropped_semicolon_file_reaches_the_right_line(player):
    dialog = drop(player.open("/play/gradient-descent"), FLATS.encode("cp1252"))
    expect(dialog).to_contain_text("1 of the 4 rows lacks a value")
    expect(dialog.get_by_role("img")).to_be_visible()
    player.press("Use these 3 points")
    player.seek(player.last)
    result = player.page.evaluate("studio.session.run.end.result")
    assert (result["slope"], result["intercept"]) == pytest.approx((25, 0), abs=0.05)
    expect(player.page.get_by_role("img", name="Miete (€) against Größe (m²)")).to_be_visible()


def test_pasted_cells_wait_for_an_answer_and_switch_standardizing_on(player):
    dialog = paste(player.open("/play/kmeans"), "age\tpay\n20\t1,000\n30\t3,000\n45\t2,500\n")
    expect(player.button("Use these points")).to_be_disabled()
    player.button("1,000 is 1000").click()
    expect(dialog).to_contain_text("Standardizing is switched on")
    spec = player.press("Use these 3 points").spec
    assert (spec["data"]["points"], spec["params"]["standardize"]) == (
        [[20, 1000], [30, 3000], [45, 2500]],
        True,
    )
    expect(player.page.locator(".sidebar")).to_contain_text("times as widely as")


def test_a_picked_workbook_offers_its_sheets_and_columns_and_its_text_stays_text(player):
    rows = [["<img src=x>", "b", "kind"], [1, 2, "<b>p"], [3, 5, "$q_1\\"], [4, 4, "<b>p"]]
    book = workbook(First=[["u", "v"], [1, 2], [3, 4]], Second=rows)
    player.open("/play/knn").button("Use my own data…").click()
    with player.page.expect_file_chooser() as chooser:
        player.button("Choose a file…").click()
    chooser.value.set_files({"name": "a.xlsx", "mimeType": "application/zip", "buffer": book})
    dialog = player.page.get_by_role("dialog")
    dialog.get_by_role("combobox", name="Sheet").select_option("Second")
    expect(dialog.get_by_role("cell", name="<b>p").first).to_be_visible()
    dialog.get_by_role("combobox", name="Across (x)").select_option("b")
    assert player.press("Use these 3 points").spec["data"] == {
        "points": [[2, 1], [5, 3], [4, 4]],
        "columns": ["b", "<img src=x>"],
        "labels": ["<b>p", "$q_1\\", "<b>p"],
    }


def test_a_refused_file_leaves_the_points_and_another_encoding_can_be_chosen(player):
    before = player.open("/play/kmeans").spec
    expect(drop(player, b"%PDF-1.7", "a.pdf").get_by_role("alert")).to_contain_text("This is a PDF")
    player.page.keyboard.press("Escape")
    assert player.spec == before
    dialog = drop(player, "Рост;Вес\n1;2\n3;4\n".encode("cp1251"))
    dialog.get_by_role("combobox", name="Encoding").select_option("Cyrillic")
    expect(dialog.get_by_role("columnheader", name="Рост")).to_be_visible()


def test_homework_is_typed_corrected_and_plotted_by_keyboard(player):
    player.open("/play/gradient-descent").press("Clear").button("Table").click()
    cell(player, "New point, x").focus()
    keyboard = player.page.keyboard
    for text in ("1000\n20\n2000", "30,5"):
        keyboard.type(text)
        keyboard.press("Tab")
    keyboard.type("7\n7\n3000\nlots\n")
    expect(player.page.get_by_role("alert").filter(has_text="“lots” is not a plain number")).to_be_visible()
    keyboard.press("Control+a")
    keyboard.type("40\n")
    for key in ("ArrowUp", "ArrowUp", "Shift+Delete"):
        keyboard.press(key)
    assert player.settle().spec["data"]["points"] == [[1000, 20], [2000, 30.5], [3000, 40]]
    box, (x, _) = player.page.locator("[data-panel=data]").bounding_box(), player.pixel(3000, 40)
    assert box["x"] + box["width"] / 2 < x < box["x"] + box["width"]
    keyboard.press("Escape")
    expect(player.button("Table")).to_be_focused()


def test_the_table_of_100000_points_makes_few_rows_and_reaches_the_last(player):
    player.open("/play/gradient-descent?data=line&n=100000&max_iterations=1").button("Table").click()
    cell(player, "Point 1, x").focus()
    for key in ("Control+End", "ArrowUp"):
        player.page.keyboard.press(key)
    expect(cell(player, "Point 100000, x")).to_be_in_viewport()
    player.page.keyboard.type("0.5\n")
    assert player.page.evaluate("studio.session.spec.data.points[99998][0]") == 0.5
    assert player.page.locator(".point-table tr").count() < 30


def test_the_downloads_hold_the_runs_numbers_and_no_live_formula(player):
    paste(player.open("/play/kmeans?k=2"), "=1+1\t@b\n0\t0\n0\t-1\n9\t0\n9\t-1\n")
    names, *rows = downloaded(player.press("Use these 4 points"), "Points and results")
    assert names == ["'=1+1", "'@b", "cluster"]
    assert [row[:2] for row in rows] == [["0", "0"], ["0", "-1"], ["9", "0"], ["9", "-1"]]
    assert rows[0][2] == rows[1][2] != rows[2][2] == rows[3][2]
    names, *rows = downloaded(player, "Numbers for each step")
    last = dict(zip(names, rows[-1], strict=True))
    assert [int(row[0]) for row in rows] == list(range(player.last + 1))
    assert (last["inertia"], last["centres 1 2"]) == ("1", "-0.5")
