"""A lecturer's folder, through the commands."""

import httpx

from tests.lessons.support import FOUR, SHOPS, block
from tests.support import command_line, serving


def test_the_course_is_listed_and_each_lesson_opens(client):
    listed = client.get("/api/lessons").json()
    assert {
        "id": "gradient-descent",
        "title": "Fitting a line by gradient descent",
        "built_in": True,
    } in listed
    assert f'id="begin" href="./lessons/{listed[0]["id"]}"' in client.get("/").text
    assert {client.get(f"/lessons/{lesson['id']}").status_code for lesson in listed} == {200}
    assert client.get("/lessons/02-gradient-descent").status_code == 200
    assert client.get("/lessons/nothing").status_code == 404


def test_every_worker_serves_the_folder_and_picks_up_edits(tmp_path):
    (folder := tmp_path / "my lectures").mkdir()
    (folder / "week 10.md").write_text("# Last")
    (folder / "_draft.md").write_text("# Draft")
    (tmp_path / "private.md").write_text("# Private")
    (folder / "linked.md").symlink_to(tmp_path / "private.md")
    with serving("--lessons", "my lectures", "--workers", 2, cwd=tmp_path) as address:

        def everywhere(words):
            return all(words in httpx.get(f"{address}/lessons/week 2").text for _ in range(6))

        (folder / "week 2.md").write_text("# Shops\n" + block("algorithm: kmeans", "file: shops.csv"))
        assert everywhere("week 2.md:4")
        (folder / "shops.csv").write_text(SHOPS)
        assert everywhere("[4.0, 9.0]")
        (folder / "shops.csv").write_text(SHOPS.replace("9", "8"))
        assert everywhere("[4.0, 8.0]")
        (folder / "week 2.md").write_text("# Edited")
        assert everywhere("<h1>Edited</h1>")
        assert everywhere('rel="next" href="./week%2010"')
        own = [
            lesson["title"] for lesson in httpx.get(f"{address}/api/lessons").json() if not lesson["built_in"]
        ]
        assert own == ["linked", "Edited", "Last"]
        assert "Private" not in httpx.get(f"{address}/lessons/linked").text
        assert httpx.get(f"{address}/lessons/..%2Fprivate").status_code == 404


def test_the_commands_report_every_fault_with_its_line(tmp_path):
    (tmp_path / "week.md").write_text(
        "# A\n" + block("algorithm: kmeans", "k: 0") + block("algorithm: nothing")
    )
    for command in ("export", "check"):
        done = command_line(command, "week.md", cwd=tmp_path)
        assert done.returncode
        assert [row.split()[0] for row in done.stderr.splitlines()] == ["week.md:4:", "week.md:7:"]
    assert not (tmp_path / "week.html").exists()


def test_a_sound_lesson_passes_and_is_never_overwritten(tmp_path):
    (tmp_path / "week.md").write_text(text := block(FOUR))
    assert command_line("check", tmp_path).returncode == 0
    assert "overwrite" in command_line("export", "week.md", "-o", "week.md", cwd=tmp_path).stderr
    assert (tmp_path / "week.md").read_text() == text
