"""The base of every algorithm's `Params`. The page builds its controls from their JSON Schema."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from mlsteps.core import limits


def _within_limit(value: float) -> float:
    if abs(value) > limits.NUMBER:
        raise ValueError(f"Numbers can be at most {limits.NUMBER:g} in size.")
    return value


Number = Annotated[float, AfterValidator(_within_limit)]
Pair = Annotated[list[Number], Field(min_length=2, max_length=2)]


class Model(BaseModel):
    """Refuses unknown fields, NaN, infinity, and true or false in place of a number."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _no_stray_booleans(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, bool) and cls.model_fields[str(info.field_name)].annotation is not bool:
            raise ValueError("This cannot be true or false.")
        return value


def setting(
    default: Any,
    title: str,
    description: str,
    *,
    primary: bool = False,
    slider: tuple[float, float] | None = None,
    log: bool = False,
    names: Mapping[str, str] | None = None,
    empty: str | None = None,
    when: Mapping[str, Sequence[Any]] | None = None,
    reset_by: Sequence[str] = (),
    hidden: bool = False,
    **bounds: Any,
) -> Any:
    """A parameter and its control.

    primary: shown at once; the others fold away.
    slider, log: the slider's range, which may be narrower than the bounds, and its spacing.
    names: what the page calls each choice.
    empty: what null means, in a word or two.
    when: shown only while each of these parameters, or the data's number of "columns", has one of the listed values.
    reset_by: goes back to its default when one of these parameters, "seed" or "data" is changed.
    hidden: set only on the picture, never in the list of settings.
    """
    control = {
        "primary": primary,
        "slider": slider,
        "log": log,
        "names": names,
        "empty": empty,
        "when": when,
        "resetBy": reset_by,
        "hidden": hidden,
    }
    extra: dict[str, Any] = {"x-control": {name: value for name, value in control.items() if value}}
    return Field(default, title=title, description=description, json_schema_extra=extra, **bounds)


def standardize_setting(default: bool, **control: Any) -> Any:
    description = "Rescale each column to mean 0 and standard deviation 1 first."
    return setting(default, "Standardize", description, **control)
