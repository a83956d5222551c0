"""One figure as a file: a run, or a sweep of runs with a slider between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Self

import orjson

from mlsteps.core.errors import Refusal, quoted, unknown, validated
from mlsteps.export.packer import pack
from mlsteps.export.recording import Recording
from mlsteps.links import Versus, of_the_second_run, typed_params, typed_value
from mlsteps.registry import describe, outdated_by
from mlsteps.runner import At
from mlsteps.spec import Spec

MOST_VALUES = 12
MOST_BYTES = 60_000_000  # of deflated runs, in a sweep


@dataclass(frozen=True)
class Sweep:
    """The values to record of one parameter, or of "seed"."""

    name: str
    values: Sequence[Any]

    @classmethod
    def typed(cls, spec: Any, text: str) -> Self:
        """From `k=2,3,4`. A value that is itself a list goes in brackets: `hidden=[4],[4,4]`."""
        algorithm = validated(Spec, spec, "").algorithm
        name, _, listed = (part.strip() for part in text.partition("="))
        values = typed_value(f"[{listed}]")
        if isinstance(values, list):
            items = [value if isinstance(value, str) else orjson.dumps(value).decode() for value in values]
        else:
            items = [item.strip() for item in listed.split(",") if item.strip()]
        return cls(name, [typed_params(algorithm, {name: item})[name] for item in items])


class FigureFile:
    """Making one checks its specs. The runs are made by `slices`, or else by `html`.

    `options` are a link's display options, such as `theme` and `loop`. A sweep leaves `versus` as it is.
    """

    def __init__(
        self,
        spec: Any,
        *,
        step: At = None,
        options: Mapping[str, str] | None = None,
        sweep: Sweep | None = None,
        versus: Versus | None = None,
    ) -> None:
        self._recordings = [opening := Recording(spec)]
        self.algorithm = describe(opening.spec["algorithm"])
        if sweep:
            self._recordings = _swept(spec, opening.spec, sweep)
        specs = [recording.spec for recording in self._recordings]
        self._boot: dict[str, Any] = {
            "algorithm": self.algorithm,
            "opening": specs.index(opening.spec) if opening.spec in specs else 0,
            "step": step,
            "options": dict(options or {}),
            "sweep": sweep and sweep.name,
            "own": len(specs),
            "versus": versus and asdict(versus),
        }
        if versus:
            with of_the_second_run():
                self._recordings.append(Recording(versus.beside(spec)))

    def slices(self) -> Iterator[None]:
        for recording in self._recordings:
            for _ in recording.slices():
                if len(self._recordings) > 1 and sum(len(r.stream) for r in self._recordings) > MOST_BYTES:
                    raise Refusal(
                        "sweep",
                        "These runs are too large for one file. Use fewer values, points or iterations.",
                    )
                yield

    def html(self) -> str:
        for _ in self.slices():
            pass
        theme = self._boot["options"].get("theme")
        return pack("exported.html", "exported", self._boot, self._recordings, theme=theme)


def _swept(given: Mapping[str, Any], filled: Mapping[str, Any], sweep: Sweep) -> list[Recording]:
    name, settings = sweep.name, filled["params"] | {"seed": filled["seed"]}
    if name not in settings:
        raise Refusal("sweep", unknown("parameter", name, settings))
    values = [
        value
        for place, value in enumerate(sweep.values[: 4 * MOST_VALUES])
        if value not in sweep.values[:place]
    ]
    if not 2 <= len(values) <= MOST_VALUES:
        raise Refusal("sweep", f"Give from 2 to {MOST_VALUES} different values, as in k=2,3,4,5.")
    if all(type(value) in (int, float) for value in values):
        values.sort()
    outdated = outdated_by(filled["algorithm"], [name])
    kept = {key: value for key, value in filled["params"].items() if key not in outdated}

    def recording(value: Any) -> Recording:
        if value == settings[name]:
            return Recording(given)
        change = {"seed": value, "params": kept} if name == "seed" else {"params": kept | {name: value}}
        try:
            return Recording({**given, **change})
        except Refusal as refusal:
            raise Refusal("sweep", f"With {name} = {quoted(value)}: {refusal.message}") from None

    return [recording(value) for value in values]
