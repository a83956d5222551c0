"""Finds algorithms, and describes them to the page."""

from collections.abc import Collection
from dataclasses import asdict
from functools import cache
from importlib import import_module
from typing import Any

from mlsteps.core.discovery import names_in
from mlsteps.core.errors import Refusal, unknown
from mlsteps.scene.definition import Algorithm, Scenario


@cache
def ids() -> list[str]:
    return [name.replace("_", "-") for name in names_in("mlsteps.algorithms")]


def algorithm_named(id: str) -> Algorithm:
    """Imports only this algorithm, so that a short command does not pay for the rest."""
    if id not in ids():
        raise Refusal("algorithm", unknown("algorithm", id, ids()))
    algorithm: Algorithm = import_module(f"mlsteps.algorithms.{id.replace('-', '_')}.definition").ALGORITHM
    return algorithm


def scenario_spec(id: str, scenario: Scenario) -> dict[str, Any]:
    spec = {"version": 1, "algorithm": id, "seed": scenario.seed, "params": dict(scenario.params)}
    return spec | {"data": dict(scenario.data or algorithm_named(id).data)}


@cache
def describe(id: str) -> dict[str, Any]:
    algorithm = algorithm_named(id)
    plain = ("title", "summary", "topic", "rank", "rules", "unit", "input", "columns", "classes", "cover")
    return {
        "id": id,
        **{name: getattr(algorithm, name) for name in plain},
        "labels_optional": algorithm.labels_optional,
        "most_points": algorithm.most_points,
        "params": algorithm.params.model_json_schema(),
        "pseudocode": [asdict(line) for line in algorithm.pseudocode],
        "datasets": algorithm.source.offered(algorithm.datasets),
        "scenarios": [
            {"id": s.id, "title": s.title, "lesson": s.lesson, "spec": scenario_spec(id, s)}
            for s in algorithm.scenarios
        ],
    }


def outdated_by(id: str, changes: Collection[str]) -> set[str]:
    """The parameters that do not outlive these changes, as centres placed by hand do not outlive another k."""
    controls = {
        name: field.get("x-control", {}) for name, field in describe(id)["params"]["properties"].items()
    }
    return {
        name for name, control in controls.items() if any(c in changes for c in control.get("resetBy", ()))
    }


def describe_all() -> list[dict[str, Any]]:
    return sorted(map(describe, ids()), key=lambda described: described["rank"])
