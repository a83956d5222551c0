from mlsteps.algorithms.image_segmentation.algorithm import steps
from mlsteps.algorithms.image_segmentation.params import Params
from mlsteps.algorithms.image_segmentation.pictures import SIDE
from mlsteps.algorithms.image_segmentation.scenarios import SCENARIOS
from mlsteps.algorithms.image_segmentation.source import PHOTOS, PictureSource
from mlsteps.algorithms.image_segmentation.view import SegmentationView
from mlsteps.scene.definition import Algorithm, Instruction

ALGORITHM = Algorithm(
    title="Image segmentation",
    summary="k-means repaints a photograph in a handful of colours.",
    topic="Finding structure",
    rank=140,
    params=Params,
    steps=steps,
    view=SegmentationView,
    scenarios=SCENARIOS,
    pseudocode=[
        Instruction("Put k centres on pixels", ("start", "pick"), numbered=False),
        Instruction("Assign and repaint", ("assign",)),
        Instruction("Refill any empty cluster", ("reseed",)),
        Instruction("Move the centres", ("update",)),
        Instruction("Repeat until no pixel changes", numbered=False),
    ],
    rules=[
        "A pixel is the point (red, green, blue), each from 0 to 255. With a weight w it also has x and y, "
        "which run from 0 to 255w along the longer side.",
        "Inertia is the sum of squared distances from each pixel to its centre.",
        "Every pixel is clustered. The cube shows a sample of them.",
        "A pixel that is equally far from two centres joins the earlier one.",
        "An empty cluster's centre moves to the pixel that is farthest from its own centre, and takes all just like it.",
        f"A picture is scaled down to at most {SIDE} pixels a side, and what is see-through is laid on white.",
    ],
    data={"preset": "astronaut"},
    datasets=tuple(PHOTOS),
    source=PictureSource,
    input="picture",
)
