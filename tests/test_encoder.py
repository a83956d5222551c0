import numpy as np
import orjson
from hypothesis import given, settings
from hypothesis import strategies as st

from mlsteps.runner import line
from mlsteps.scene.encoder import Encoder
from mlsteps.scene.marks import Path, Points
from tests.scenes import replay


def sent(encoder, marks):
    return {"scene": orjson.loads(line(encoder.patch({"data": marks})))}


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.sampled_from(["poke", "grow", "shrink", "hide", "recast", "gap"]), st.integers(0, 60))
    )
)
def test_patches_replay_to_the_scene_that_was_given(edits):
    encoder, steps, x, kind = Encoder(), [], np.arange(30.0), Points
    for edit, amount in edits:
        if edit == "poke":
            x[amount % len(x)] += 1  # in place, as an algorithm would
        elif edit == "gap":
            x[amount % len(x)] = np.nan
        elif edit == "grow":
            x = np.append(x, np.arange(amount))
        elif edit == "shrink":
            x = x[: amount + 1].copy()
        elif edit == "recast":
            kind = Path if kind is Points else Points
        marks = [] if edit == "hide" else [kind("mark", x=x, y=amount, opacity=0.5 if amount % 2 else None)]
        steps.append(sent(encoder, marks))
        assert replay(steps) == replay([sent(Encoder(), marks)])
        assert not marks or replay(steps)[0][1]["x"] == [None if np.isnan(value) else value for value in x]


def test_only_what_changed_is_sent():
    encoder, group, trail = Encoder(), np.zeros(1000, np.int8), np.arange(100.0)
    sent(encoder, [Points("p", x=np.arange(1000.0), y=0, group=group), Path("t", x=trail[:99], y=0)])
    group[7] = 2
    patch = sent(encoder, [Points("p", x=np.arange(1000.0), y=0, group=group), Path("t", x=trail, y=0)])
    assert patch["scene"] == {
        "marks": {"data/p": {"group": {"at": [7], "put": [2]}}, "data/t": {"x": {"append": [99]}}}
    }
