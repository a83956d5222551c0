"""Reading an address."""

import json
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import unquote

import pytest
import segno
from hypothesis import given, settings
from hypothesis import strategies as st

from mlsteps.core.errors import Refusal
from mlsteps.links import RESERVED, read_link
from mlsteps.registry import describe, ids

FULL = "/play/kmeans?v=1&data=rings&n=120&noise=0.15&sample=0&k=12&seed=34&step=10&more=no"
POINTS = {"points": [[1.5, 2], [3, 4.25], [5, 6]], "labels": ["é", "b", "b"]}


def with_fragment(packed):
    text = urlsafe_b64encode(zlib.compress(json.dumps(packed).encode())).decode().rstrip("=")
    return f"/play/kmeans?v=1&k=2&seed=0&step=1&more=z#z={text}"


def refusal(address):
    with pytest.raises(Refusal) as caught:
        read_link(address)
    return caught.value.message


def test_a_full_link_holds_its_spec_and_step():
    link = read_link(f"https://example.org/a/prefix{FULL}")
    data = {"preset": "rings", "n": 120, "noise": 0.15, "seed": 0}
    assert link.spec == {"version": 1, "algorithm": "kmeans", "seed": 34, "params": {"k": 12}, "data": data}
    assert link.step == 10


@pytest.mark.parametrize("data", [POINTS, {"image": "AAEC", "width": 1}, {"ratings": [[5, None]]}])
def test_data_of_any_kind_travels_in_the_fragment(data):
    assert read_link(with_fragment({"data": data})).spec["data"] == data


@pytest.mark.parametrize("address", [FULL, with_fragment({"data": POINTS})])
def test_a_link_cut_anywhere_in_its_query_or_fragment_is_refused(address):
    for end in range(address.index("?") + 2, len(address)):
        assert "damaged" in refusal(address[:end])


def test_a_changed_character_in_the_fragment_never_gives_other_data():
    address = with_fragment({"data": POINTS})
    refused = 0
    for place in range(address.index("#z=") + 3, len(address)):
        for character in "Az9_%é":
            try:
                assert read_link(address[:place] + character + address[place + 1 :]).spec["data"] == POINTS
            except Refusal:
                refused += 1
    assert refused > 400


@pytest.mark.parametrize("packed", [[], {"data": []}, {"extra": {}}])
def test_a_fragment_of_another_shape_is_refused(packed):
    assert "damaged" in refusal(with_fragment(packed))


def test_a_fragment_that_unpacks_past_the_limit_is_refused():
    assert "damaged" in refusal(with_fragment({"data": {"points": " " * 17_000_000}}))


def test_a_newer_link_says_so_whatever_else_it_holds():
    assert "newer version" in refusal("/play/kmeans?v=2&step=half&controls=some#y=abc")


@pytest.mark.parametrize("scenario", ["removed", "rings", "empty"])
def test_a_full_link_takes_nothing_from_the_scenario_that_it_names(scenario):
    link = read_link(FULL.replace("v=1", f"v=1&scenario={scenario}"))
    assert (link.spec, link.scenario) == (read_link(FULL).spec, None)


@pytest.mark.parametrize(
    ("query", "lit"),
    [
        ("scenario=rings&step=3", "rings"),
        ("scenario=rings&standardize=false", "rings"),
        ("scenario=rings&k=9", None),
        ("scenario=rings&k=0", None),
        ("scenario=rings&seed=99", None),
        ("seed=99", None),
    ],
)
def test_a_scenario_is_named_only_while_the_spec_is_its_own(query, lit):
    assert read_link(f"/play/kmeans?{query}").scenario == lit


@pytest.mark.parametrize(
    "changed", [FULL.replace("&", "&amp;"), f"{FULL}&utm_source=x&fbclid=1", f" {FULL}#top\n"]
)
def test_what_other_sites_do_to_a_link_is_undone(changed):
    assert read_link(changed) == read_link(FULL)


def test_options_pass_through_untouched():
    link = read_link(f"{FULL}&quiz=1&versus=k%3D4%3Bseed%3D2&loop=2-end")
    assert link.options == {"quiz": "1", "versus": "k=4;seed=2", "loop": "2-end"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("controls=al", "Did you mean 'all'?"),
        ("theme=blue", "light, dark"),
        ("settings=k,int", "Did you mean 'init'?"),
        ("loop=8-2", "rising range"),
        ("loop=yes", "rising range"),
        ("step=-1", "step's number"),
        ("scenario=ring", "Did you mean 'rings'?"),
    ],
)
def test_a_mistyped_address_is_refused_with_the_cause(client, query, cause):
    reply = client.post("/api/links", content=f"/embed/kmeans?{query}")
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("name", ids())
def test_no_parameter_has_a_name_that_links_use(name):
    assert set(describe(name)["params"]["properties"]) & set(RESERVED) == set()


def test_the_qr_code_is_of_the_whole_link(client):
    link = "https://example.org" + with_fragment({"data": POINTS})
    image = client.post("/api/qr", content=link).json()["image"]
    expected = segno.make_qr(link, error="l").svg_data_uri()
    assert unquote(expected).rpartition(" d=")[2] in unquote(image)


@pytest.mark.parametrize(("length", "status"), [(0, 422), (2953, 200), (2954, 422)])
def test_a_qr_code_is_refused_for_what_none_can_hold(client, length, status):
    assert client.post("/api/qr", content="a" * length).status_code == status


NAMES = st.sampled_from([*sorted(RESERVED), "k", "centres", "init", "nothing"])
TEXTS = (
    st.sampled_from(
        [
            *"01z",
            "",
            "no",
            "-1",
            "1e999",
            "NaN",
            "null",
            "[[",
            "[1,2]",
            "{}",
            "%FF",
            "²",
            "9" * 5000,
            "rings",
            "end",
        ]
    )
    | st.sampled_from(["dbscan;eps=1", ";k=2;seed=x", "knn;;=", "kmeans;seed=-1", "[" * 2000])
    | st.text(max_size=4)
)
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=2),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["data", "params", "versus", "preset", "points", "k"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)


@settings(max_examples=400)
@given(pairs=st.lists(st.tuples(NAMES, TEXTS), max_size=3), packed=JSON, full=st.booleans())
def test_any_address_is_read_or_refused(client, pairs, packed, full):
    start, _, fragment = (with_fragment(packed) if full else "/play/kmeans?").partition("#")
    query = "".join(f"&{name}={text}" for name, text in pairs)
    reply = client.post("/api/links", content=f"{start}{query}#{fragment}")
    assert reply.json()["spec"] if reply.status_code == 200 else reply.json()["detail"]
    assert reply.status_code < 500
