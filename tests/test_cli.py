import os
import socket
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.support import COMMAND, ENVIRONMENT, Stream, command_line, strict_json


@pytest.fixture
def houses(tmp_path):
    file = tmp_path / "houses.csv"
    file.write_text("price,size\n200000,1000\n300000,2000\n400000,3000\n")
    return file


def test_it_prints_the_stream_that_http_sends(api):
    printed = command_line("run", "kmeans", "--set", "k=2", "--set", "init=random", "--seed", 4)
    spec = {"algorithm": "kmeans", "seed": 4, "params": {"k": 2, "init": "random"}}
    assert Stream.of(printed.stdout) == api.stream(spec, scene=False)


def test_it_prints_the_result_for_chosen_columns(houses):
    end = strict_json(
        command_line("run", "gradient-descent", houses, "--x", "size", "--y", "price", "--result").stdout
    )
    assert end["result"]["slope"] == pytest.approx(100)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "kmean"], "Did you mean 'kmeans'?"),
        (["run", "kmeans", "--set", "k=many"], "params.k"),
        (["run", "kmeans", "absent.csv"], "absent.csv"),
        (["run", "kmeans", "houses.csv", "--x", "area"], "'area'"),
        (["run", "kmeans", "--seed", "x"], "--seed"),
        (["walk"], "walk"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(houses, arguments, said):
    done = command_line(*arguments, cwd=houses.parent)
    assert done.returncode != 0
    assert said in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in command_line("serve", "--port", port).stderr


def test_on_its_own_it_takes_a_free_port_and_opens_the_browser(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with socket.socket() as usual:
        with suppress(OSError):
            usual.bind(("127.0.0.1", 8000))
            usual.listen()
        with subprocess.Popen(
            COMMAND, env=ENVIRONMENT | {"BROWSER": str(browser)}, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                announced = process.stdout.readline()
                assert "http://127.0.0.1:80" in announced
                address = opened.read_text().strip()
                assert address in announced
                assert ":8000" not in address
                assert "k-means" in httpx.get(address, timeout=60).text
            finally:
                process.terminate()


def test_a_user_or_an_item_spelt_two_ways_is_pointed_out(tmp_path):
    file = tmp_path / "ratings.csv"
    file.write_text("user,item,rating\nAnn,Up,5\nann,Jaws,3\nBo,Up,4\nBo,JAWS,1\nCy,Up,2\n")
    notes = command_line("run", "recommender", file, "--result").stderr
    assert "'Ann' and 'ann' count as two users" in notes
    assert "'JAWS' and 'Jaws' count as two items" in notes
