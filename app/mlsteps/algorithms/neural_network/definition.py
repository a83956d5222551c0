from mlsteps.algorithms.neural_network.algorithm import steps
from mlsteps.algorithms.neural_network.params import MOST_CLASSES, Params
from mlsteps.algorithms.neural_network.scenarios import SCENARIOS
from mlsteps.algorithms.neural_network.view import NetworkView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Neural network",
    summary="Layers of simple units learn a shape that none could draw alone.",
    topic="Classifying",
    rank=90,
    unit="Epoch",
    classes=MOST_CLASSES,
    labels_optional=True,
    params=Params,
    steps=steps,
    view=NetworkView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start with small weights", ("start",), numbered=False),
        Instruction("Take a batch of points", ("input",)),
        Instruction("Pass them forward", ("forward",)),
        Instruction("Measure the loss", ("loss",)),
        Instruction("Pass the blame back", ("backward",)),
        Instruction("Move every weight", ("update", "batch")),
        Instruction("Repeat, epoch after epoch", ("epoch",), numbered=False),
    ],
    rules=[
        "Two classes share one sigmoid output, and more have a softmax. The loss is the cross-entropy.",
        "To fit y, the output is a plain sum, and the loss is half the squared error of the standardized y.",
        "The losses shown leave out the L1 and L2 penalties, which spare the biases.",
        "The test points are drawn evenly from each class, and take no part in scaling, training or stopping.",
        "The diagram's inputs and weights are for the standardized points. In the result, the weights on x "
        "and y are in the data's own units; squares, products and sines are still of standardized x and y.",
        "A ReLU's slope at 0 is 0. It is dead while no training point switches it on.",
        "Hollow points are test points. When only a few points are wrong, they are ringed.",
        "Drag a dot on a wire up or down to set its weight; training goes on from there. Click a unit to "
        "see its weights and bias.",
    ],
    data={"preset": "circle"},
    datasets=(
        "circle",
        "xor-clouds",
        "spirals",
        "pinwheel",
        "moons",
        "xor",
        "ripple",
        "two-blobs",
        "blobs",
        "rings",
        "loans",
        "iris",
    ),
    cover=("network", "end"),
)
