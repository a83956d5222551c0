"""Which moments of training become steps. What is learnt does not depend on it."""

from mlsteps.algorithms.neural_network.problem import Problem

_MOST_BATCHES = 2000  # in one step, so that a run can always be stopped soon
_POINTS_LIKE_A_BATCH = 150  # this many points take about as long as starting a batch does
_SLOW_BATCHES = 4


class Pacing:
    def __init__(self, problem: Problem) -> None:
        self.pace = problem.params.pace
        self.batches = -(-problem.n // problem.batch_size)  # in an epoch
        self._longest = max(1, _MOST_BATCHES // (1 + problem.batch_size // _POINTS_LIKE_A_BATCH))
        # Within an epoch, a step comes after this many batches.
        self.stride = 1 if self.pace == "batch" else self._longest

    def slow_batches(self, epoch: int) -> int:
        """How many of its first batches to follow: a few at first, then one in epochs 2, 5, 10, 20, 50, ..."""
        if self.pace != "slow" or str(epoch).rstrip("0") not in ("1", "2", "5"):
            return 0
        return _SLOW_BATCHES if epoch == 1 else 1

    def shows(self, epoch: int, last_shown: int) -> bool:
        """Learning slows down, so a quick step spans a twentieth of the epochs so far."""
        if self.pace in ("epoch", "batch") or self.slow_batches(epoch) or self.slow_batches(epoch + 1):
            return True
        return epoch - last_shown >= min(epoch // 20, self._longest // self.batches)
