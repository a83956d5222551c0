"""Machine learning algorithms, one explained step at a time."""

from mlsteps.core.errors import Refusal
from mlsteps.library import Run, run

__all__ = ["Refusal", "Run", "run"]
