from mlsteps.algorithms.optimizers.algorithm import steps
from mlsteps.algorithms.optimizers.params import Params
from mlsteps.algorithms.optimizers.scenarios import SCENARIOS
from mlsteps.algorithms.optimizers.view import RaceView
from mlsteps.data.source import Source
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Optimizers",
    summary="Momentum, Adam, Newton and others race down one landscape.",
    topic="Fitting",
    rank=20,
    params=Params,
    steps=steps,
    view=RaceView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Start together", ("start",), numbered=False),
        Instruction("Measure the slope", ("measure",)),
        Instruction("Move, each by its rule", ("move",)),
        Instruction("Repeat until all have stopped", numbered=False),
    ],
    rules=[
        "Momentum keeps β times its last step and subtracts α times the gradient. Nesterov measures that gradient ahead.",
        "RMSProp's average of squared gradients keeps 0.9 a step; Adam's keeps 0.999, and is corrected for bias.",
        "Newton takes its whole step, with no learning rate.",
        "Annealing's steps shrink as it cools. It always runs all the iterations.",
        "In a typed formula, angles are in radians and log is the natural logarithm.",
    ],
    source=Source,
    input=None,
)
