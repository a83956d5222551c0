"""Weights set by hand, in the middle of training."""

from mlsteps.algorithms.neural_network.network import Network
from mlsteps.core.arrays import Floats
from mlsteps.core.errors import Refusal


class Edits:
    """Layers, units and inputs count from 1, as on the page. Input 0 is the bias."""

    def __init__(self, network: Network, edits: list[list[float]]) -> None:
        self.network, sizes = network, network.sizes
        self._due: dict[int, list[tuple[int, int, int, float]]] = {}
        for index, edit in enumerate(edits):
            epoch, layer, unit, source = map(int, edit[:4])
            if not (0 < layer < len(sizes) and 0 < unit <= sizes[layer] and source <= sizes[layer - 1]):
                raise Refusal(
                    f"params.edits.{index}",
                    f"A {'–'.join(map(str, sizes))} network has no weight from input {edit[3]:g} into unit "
                    f"{edit[2]:g} of layer {edit[1]:g}. Remove it from the weights set by hand.",
                )
            self._due.setdefault(epoch, []).append((layer, unit, source, edit[4]))

    def __contains__(self, epoch: int) -> bool:
        return epoch in self._due

    def applied(self, theta: Floats, epoch: int) -> Floats:
        layers = self.network.layers(theta := theta.copy())
        for layer, unit, source, weight in self._due.get(epoch, ()):
            layers[layer - 1][unit - 1, source - 1] = weight
        return theta
