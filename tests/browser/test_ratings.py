"""The table of ratings: typed, brought from a file, and asked about."""

from playwright.sync_api import expect

BY_HAND = "/play/recommender?scenario=by-hand"


def field(player, name):
    return player.page.get_by_role("textbox", name=name, exact=True)


def edit(player, path=BY_HAND):
    player.open(path).button("Edit the table…").click()
    expect(player.page.locator(".ratings-grid td input").first).to_be_focused()
    return player.page.keyboard


def keys(keyboard, *typed):
    for each in typed:
        keyboard.press(each) if each.startswith(("Arrow", "Enter", "Delete", "Escape")) else keyboard.type(
            each
        )


def ratings(player):
    return {(user, item): value for user, item, value in player.settle().spec["data"]["ratings"]}


def test_the_keyboard_alone_rates_empties_and_renames(player):
    keyboard = edit(player)
    keys(keyboard, "Delete", "ArrowRight", "3,5", "Enter", "ArrowLeft", "ArrowLeft", "Bea", "Enter")
    found = ratings(player)
    assert ("User A", "Space") not in found
    assert (found["User A", "Robots"], found["Bea", "Heist"]) == (3.5, 4)
    player.button("Undo").and_(player.page.locator("dialog *")).click()
    expect(field(player, "Name of user 2")).to_have_value("User B")


def test_a_bad_rating_or_a_taken_name_is_refused_in_place(player):
    keyboard = edit(player)
    keys(keyboard, "five", "Enter")
    expect(player.page.locator(".complaint")).to_contain_text("“five” is not a rating")
    expect(field(player, "User A, Space")).to_have_value("5")
    keys(keyboard, "ArrowUp", "Heist", "Enter")
    expect(player.page.locator(".complaint")).to_contain_text("already called “Heist”")
    assert player.spec["data"] == {"preset": "homework"}


def test_users_and_items_come_and_go_even_the_one_who_is_followed(player):
    keyboard = edit(player, "/play/recommender?scenario=new-user")
    player.button("Add item").click()
    keys(keyboard, "Jazz", "Enter", "4", "Enter")
    field(player, "New user, Love 1").click()
    player.button("Remove New user").click()
    assert ratings(player)["User A", "Jazz"] == 4
    player.button("Done").click()
    assert player.page.evaluate("studio.session.run.panels[0].title") == "12 users, 10 items"


def test_a_large_table_is_edited_through_a_window(player):
    keyboard = edit(player, "/play/recommender?scenario=large")
    assert player.page.locator(".ratings-grid td input").count() == 140
    field(player, "Find user").fill("User CA")
    keys(keyboard, "Enter", *["ArrowRight"] * 12, "9", "Enter")
    assert ratings(player)["User CA", "Sci-fi 13"] == 9


def test_a_file_asks_about_its_zeros_and_repeats(player, tmp_path):
    (tmp_path / "r.csv").write_text("user,item,rating\nA,x,5\nA,x,3\nA,y,0\nB,x,4\nB,y,2\n")
    player.open("/play/recommender").button("Use my ratings…").click()
    dialog = player.page.get_by_role("dialog")
    dialog.locator("[type=file]").set_input_files(tmp_path / "r.csv")
    expect(dialog.get_by_role("alert")).to_contain_text("more than once, with 5 and 3")
    expect(player.button("Use these ratings")).to_be_disabled()
    dialog.get_by_role("button", name="Last").click()
    dialog.get_by_role("switch", name="0 means unrated").check()
    player.button("Use these 4 ratings").click()
    params = player.settle().spec["params"]
    assert (params["repeats"], params["zero_is_unrated"], len(ratings(player))) == ("last", True, 4)


def test_pasted_cells_become_the_table(player):
    player.open("/play/recommender").page.evaluate(
        """() => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", "\\tx\\ty\\nA\\t5\\t\\nB\\t4\\t2");
            document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
        }"""
    )
    player.button("Use these 3 ratings").click()
    assert ratings(player) == {("A", "x"): 5, ("B", "x"): 4, ("B", "y"): 2}


def test_a_gap_can_be_picked_to_work_out_and_to_ask_why(player):
    player.open(BY_HAND).press("Work out User C and Heist")
    expect(player.caption).to_contain_text("What would User C make of Heist?")
    player.seek(player.last).click(0.38, 0.78)
    expect(player.page.get_by_text("User B (similarity 0.79) gave 5").first).to_be_visible()


def test_the_guesses_download(player):
    player.open(BY_HAND).button("Export").click()
    with player.page.expect_download() as download:
        player.page.get_by_text("Ratings and guesses").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert len(lines) == 31
    assert lines[2].startswith('"User A","Robots",,false,4.46')
