"""Bad input, named by its field and cause."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class Refusal(ValueError):
    """Input that cannot be run. The message says why, and what to do."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(f"{field}: {message}")
        self.field = field
        self.message = message


class NeedsPoints(Refusal):
    """More points would cure it, so the page invites a click instead of showing an error."""

    def __init__(self, message: str, field: str = "data") -> None:
        super().__init__(field, message)


def quoted(value: object) -> str:
    """A user's value, short and on one line, fit for a message."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    names = list(known)
    close = get_close_matches(str(name)[:60], names, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"There is no {kind} {quoted(name)}.{guess} Choose from: {', '.join(names) or 'none'}."


def validated(model: type[M], value: Any, field: str) -> M:
    """Validate, and turn pydantic's first complaint into a refusal."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        raise cause
    place = ".".join(str(part)[:60] for part in (field, *first["loc"]) if part != "") or "spec"
    if first["type"] == "extra_forbidden":
        kind = "parameter" if field == "params" else "field"
        raise Refusal(place, unknown(kind, first["loc"][-1], model.model_fields))
    if first["type"] == "missing":
        raise Refusal(place, "This is required.")
    if first["type"] == "model_type":
        raise Refusal(place, f"This should be a JSON object, not {quoted(first['input'])}.")
    if cause:
        raise Refusal(place, str(cause))
    raise Refusal(place, f"{first['msg']} (got {quoted(first['input'])}).")
