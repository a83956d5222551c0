import json
import re
import zlib
from base64 import b64decode

import pytest

from mlsteps.assets import STATIC
from mlsteps.core.errors import Refusal
from mlsteps.export import figure
from mlsteps.export.bundle import bundle
from tests.support import Stream, command_line


def boot_of(page):
    return json.loads(re.search(r'id="boot">(.*?)</script>', page)[1])


def streams_of(page):
    return [Stream.of(zlib.decompress(b64decode(run["stream"])).decode()) for run in boot_of(page)["runs"]]


@pytest.fixture
def export(client):
    return lambda spec, **query: client.post("/api/export", json=spec, params=query)


def test_default_kmeans_is_small_and_holds_the_servers_own_run(tmp_path, api):
    (tmp_path / "spec.json").write_text('{"algorithm": "kmeans"}', "utf-8-sig")
    assert command_line("export", "spec.json", "-o", "out.html", cwd=tmp_path).returncode == 0
    assert (tmp_path / "out.html").stat().st_size < 500_000
    page = (tmp_path / "out.html").read_text("utf-8")
    assert streams_of(page) == [api.stream({"algorithm": "kmeans"})]
    assert (STATIC / "vendor/NOTICES.txt").read_text("utf-8") in page


def test_a_link_gives_its_step_and_options(tmp_path):
    link = "https://example.org/ml/embed/kmeans?data=rings&k=2&step=3&theme=dark&autoplay=1"
    assert command_line("export", link, "-o", tmp_path / "out.html").returncode == 0
    boot = boot_of((tmp_path / "out.html").read_text("utf-8"))
    assert (boot["step"], boot["options"]) == (3, {"theme": "dark", "autoplay": "1"})
    assert boot["runs"][0]["spec"]["data"]["preset"] == "rings"


def test_modules_that_load_later_are_packed_and_no_address_is_left():
    modules = bundle("js/pages/exported.js")
    late = [STATIC / "vendor/temml.js", *(STATIC / "js/addons").glob("*.js")]
    assert {f"mlsteps/{file.relative_to(STATIC).as_posix()}" for file in late} <= modules.keys()
    assert "mlsteps/js/pages/studio.js" not in modules
    for name, text in modules.items():
        code = re.sub(r"/\*\*.*?\*/", "", text, flags=re.DOTALL)
        # An import that is not spelt out cannot be followed, and would fail in a file.
        assert not re.search(r'\bimport\((?!["`]mlsteps/)', code), name


@pytest.mark.parametrize(
    ("sweep", "values"),
    [
        ("k=4, 2,2,3", [2, 3, 4]),
        ("init=random,kmeans++", ["random", "kmeans++"]),
        ("standardize=false,true", [False, True]),
        ("centres=null,[[0,0],[1,1],[2,2]]", [None, [[0, 0], [1, 1], [2, 2]]]),
        ("seed=7,8", [7, 8]),
    ],
)
def test_a_sweep_records_each_value_once(export, sweep, values):
    specs = [run["spec"] for run in boot_of(export({"algorithm": "kmeans"}, sweep=sweep).text)["runs"]]
    assert [(spec | spec["params"])[sweep.partition("=")[0]] for spec in specs] == values


def test_centres_placed_by_hand_stay_with_their_own_k(export):
    spec = {"algorithm": "kmeans", "params": {"k": 2, "centres": [[0, 0], [1, 1]]}}
    page = export(spec, sweep="k=1,2,3").text
    assert [len(stream.result["centres"]) for stream in streams_of(page)] == [1, 2, 3]
    assert [run["spec"]["params"]["centres"] for run in boot_of(page)["runs"]] == [
        None,
        [[0, 0], [1, 1]],
        None,
    ]
    assert boot_of(page)["opening"] == 1


@pytest.mark.parametrize(
    ("sweep", "said"),
    [
        ("kk=2,3", "Did you mean 'k'"),
        ("k", "from 2 to 12"),
        ("k=2,2", "from 2 to 12"),
        ("seed=" + ",".join(map(str, range(13))), "from 2 to 12"),
        ("k=2,many", "With k = 'many'"),
        ("k=2,true", "With k = True"),
        ("seed=1,-1", "With seed = -1"),
    ],
)
def test_a_bad_sweep_is_refused(export, sweep, said):
    reply = export({"algorithm": "kmeans"}, sweep=sweep)
    assert reply.status_code == 422
    assert said in reply.json()["detail"]


def test_a_sweep_too_large_for_a_file_is_refused(monkeypatch):
    monkeypatch.setattr(figure, "MOST_BYTES", 100_000)
    spec = {"algorithm": "kmeans", "data": {"preset": "blobs", "n": 10_000}}
    with pytest.raises(Refusal, match="too large"):
        figure.FigureFile(spec, sweep=figure.Sweep("k", [2, 3])).html()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["absent.json", "-o", "out.html"], "absent.json: No such file"),
        (["list.json", "-o", "out.html", "--sweep", "k=2,3"], "JSON object"),
        (["list.json", "-o", "list.json"], "overwrite"),
        (["/play/kmeans", "-o", "absent/out.html"], "No such file"),
        (["/play/kmeans", "-o", "out.html", "--sweep", "k=2,3", "--sweep", "seed=1,2"], "one slider"),
    ],
)
def test_the_command_refuses_in_one_line_and_writes_nothing(tmp_path, arguments, said):
    (tmp_path / "list.json").write_text("[]")
    done = command_line("export", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert said in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("list.json", "[]")]
