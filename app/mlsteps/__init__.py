"""Machine learning algorithms, one explained step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mlsteps.core.errors import Refusal
    from mlsteps.library import Run, run

__all__ = ["Refusal", "Run", "run"]


def __getattr__(name: str) -> Any:
    """NumPy and the rest are imported on first use, so that a short command does not wait for them."""
    if name not in __all__:
        raise AttributeError(f"module 'mlsteps' has no attribute {name!r}")
    return getattr(import_module("mlsteps.library"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
