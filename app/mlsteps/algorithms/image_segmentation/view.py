"""What a segmentation looks like: the picture, its colour cube, the original and the palette."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import PIL.Image

from mlsteps.algorithms.image_segmentation import telling
from mlsteps.algorithms.image_segmentation.algorithm import State
from mlsteps.algorithms.image_segmentation.palette import Palette
from mlsteps.algorithms.image_segmentation.params import Params
from mlsteps.algorithms.image_segmentation.pixels import rgb
from mlsteps.algorithms.image_segmentation.source import Picture
from mlsteps.core import limits
from mlsteps.core.arrays import Floats, Ints, Random, frozen
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, letter
from mlsteps.scene.images import Image
from mlsteps.scene.marks import Channel, Mark, Path, Points, Ref, Segments, Style, Title
from mlsteps.scene.panels import Axis, Panel, diagram
from mlsteps.scene.view import Explanation, Probe, Remedy, Scene, View, Words

_IN_CUBE = 4000  # pixels
_SHORTEST_MOVE = 3  # a trail's end may lag by this much, which its centre hides
_SMALL = 256  # the longer side of the original, which has a small panel


class SegmentationView(View[Picture, Params, State]):
    def __init__(self, data: Picture, params: Params) -> None:
        super().__init__(data, params)
        self.height, self.width = data.shape[:2]
        self.palette = Palette(params.k)
        self.latest: list[State] = []
        self.trail: list[Floats] = []  # the centres' colours, after each move that is long enough to see
        self.picked: list[int] = []  # the pixels that centres started on
        self.painted: tuple[Ints, Ints, Points] | None = None
        self.trails: list[Mark] = []

    def observe(self, state: State) -> None:
        self.latest = [*self.latest[-1:], state]
        if state.phase == "pick":
            self.picked.append(state.row)
        if state.labels is None:
            self.trail = [state.centres[:, :3]]
        elif np.abs(state.centres[:, :3] - self.trail[-1]).max() > _SHORTEST_MOVE:
            self.trail.append(state.centres[:, :3])
            self.trails = []

    def panels(self) -> list[Panel]:
        x, y = Axis("", 0, self.width), Axis("", 0, self.height)
        ticks = [(value, str(value)) for value in (0, 128, 255)]
        red, green, blue = (Axis(name, 0, 255, ticks=ticks) for name in ("Red", "Green", "Blue"))
        return [
            Panel("data", "The picture", x, y, aspect=1, axes=False, probe=True, width=2.3),
            Panel("cube", "Pixels by colour", red, green, z=blue, view="3d-only", column=1, width=2),
            Panel("original", "Original", x, y, aspect=1, axes=False, probe=True, column=2),
            diagram("palette", "Palette", column=2, height=1.25),
        ]

    def marks(self, state: State) -> Scene:
        colours = rgb(state.centres)
        if state.labels is None:
            picture: list[Mark] = [self._photograph]
            cloud = self._cloud
        else:
            labels, cloud = self._painted(state)
            title = Title("title", text=f"The picture in {count(self.params.k, 'colour')}")
            picture = [self._image("painted", labels, colours), title]
        return {
            "data": [*picture, *self._on_picture(state)],
            "cube": [cloud, *self._trails(), *_centres(state.centres, *state.centres.T[:3])],
            "original": [self._original],
            "palette": self.palette.marks(colours, state.sizes),
        }

    def _painted(self, state: State) -> tuple[Ints, Points]:
        """Each pixel's cluster, and the cube's pixels in their centres' colours. An update changes neither."""
        assert state.labels is not None
        if self.painted is None or self.painted[0] is not state.labels:
            labels = frozen(state.pixels.labels(state.labels))
            as_centre = Ref("centres.rgb", by="pixels.group")
            self.painted = (
                state.labels,
                labels,
                replace(self._cloud, group=labels.take(self._sample), rgb=as_centre),
            )
        return self.painted[1:]

    def _image(self, key: str, values: Ints, palette: Ints | None = None) -> Image:
        rows, columns = values.shape[:2]
        return Image(
            key,
            x=0,
            y=0,
            x2=self.width,
            y2=self.height,
            columns=columns,
            rows=rows,
            values=values,
            palette=palette,
            rgb=palette is None,
            smooth=max(rows, columns) > 128,
            stroke="rule",
            still=True,
        )

    @cached_property
    def _photograph(self) -> Image:
        return self._image("photograph", self.data)

    @cached_property
    def _original(self) -> Image:
        small = PIL.Image.fromarray(self.data)
        small.thumbnail((_SMALL, _SMALL), PIL.Image.Resampling.BOX)
        return self._image("photograph", frozen(np.asarray(small)))

    def _on_picture(self, state: State) -> list[Mark]:
        """The centres, where they have a place: always if x and y count, and else on the pixels they began on."""
        if state.pixels.stride:
            across, down = state.pixels.places(state.centres).T
        elif state.phase == "pick":
            down, across = np.divmod(np.array(self.picked, np.float64), self.width)
        else:
            return []
        return _centres(state.centres, across + 0.5, self.height - down - 0.5)

    @cached_property
    def _sample(self) -> Ints:
        """The pixels that the cube shows."""
        pixels = self.width * self.height
        return Random(0).randint(pixels, size=_IN_CUBE) if pixels > _IN_CUBE else np.arange(pixels)

    @cached_property
    def _cloud(self) -> Points:
        colours = self.data.reshape(-1, 3)[self._sample]
        x, y, z = frozen(colours.T.copy())
        size = 2.2 if len(colours) > 200 else 5
        return Points("pixels", x=x, y=y, z=z, rgb=frozen(rgb(colours)), shape="circle", size=size)

    def _trails(self) -> list[Mark]:
        if len(self.trail) > 1 and not self.trails:
            trails = np.array(self.trail, np.float32).transpose(1, 2, 0)
            self.trails = [Path(f"trail{j}", x=x, y=y, z=z, width=1.5) for j, (x, y, z) in enumerate(trails)]
        return self.trails

    def caption(self, state: State) -> Words:
        return telling.caption(state, self.latest[0], self.params)

    def formula(self, state: State) -> list[str]:
        return telling.formula(state, self.latest[0], self.params)

    def event(self, state: State) -> str | None:
        if state.phase == "assign" and self.latest[0].labels is None:
            return "First painting"
        if state.phase == "assign" and state.changed == 0:
            return "Converged"
        return "Empty cluster" if state.phase == "reseed" else None

    def explain(self, state: State, probe: Probe) -> Explanation | None:
        across, down = probe.x // 1, (self.height - probe.y) // 1
        if probe.panel not in ("data", "original") or not (
            0 <= across < self.width and 0 <= down < self.height
        ):
            return None
        pixel = int(down) * self.width + int(across)
        point = state.pixels.points[pixel]
        distances = np.linalg.norm(state.centres - point, axis=1)
        own = None if state.labels is None else int(state.labels[state.pixels.merged[2][pixel]])
        near = np.argsort(distances, kind="stable")[:3]
        (x, y, z), (x2, y2, z2) = point[:3].tolist(), state.centres[near].T[:3]
        widths = np.array([3, 1.2, 1.2][: len(near)])
        spot = _discs("pixel", "accent", rgb([point]), 7, across + 0.5, self.height - down - 0.5)
        marks: Scene = {
            "data": spot,
            "original": spot,
            "cube": [
                Segments("to", "accent", x=x, y=y, z=z, x2=x2, y2=y2, z2=z2, width=widths),
                *_discs("pixel", "accent", rgb([point]), 3, x, y, z),
            ],
            "palette": [self.palette.outline(int(near[0]) if own is None else own)],
        }
        return Explanation(telling.why(state, pixel, distances, own), marks)

    def remedies(self, last: State, ending: Ending) -> list[Remedy]:
        params = self.params
        if ending.status == "limit":
            if last.iteration < params.max_iterations:  # out of time
                return [Remedy("Use fewer colours", {"k": max(1, params.k // 2)})]
            more = min(10 * params.max_iterations, limits.ITERATIONS)
            return [Remedy("Allow more iterations", {"max_iterations": more})]
        if params.position:
            return [Remedy("Use colour alone", {"position": 0})]
        more = 2 * params.k
        richer = (
            [Remedy(f"Use {more} colours", {"k": more})]
            if more <= min(32, len(last.pixels.merged[0]))
            else []
        )
        return [*richer, Remedy("Let x and y count", {"position": 1.5})]


def _centres(centres: Floats, x: Floats, y: Floats, z: Floats | None = None) -> list[Mark]:
    names = [letter(cluster) for cluster in range(len(centres))]
    return _discs("centres", "ink", rgb(centres), 10 if len(centres) <= 8 else 7.5, x, y, z, names)


def _discs(
    key: str,
    rim: str,
    colours: Ints,
    size: float,
    x: Channel,
    y: Channel,
    z: Channel | None = None,
    text: list[str] | None = None,
) -> list[Mark]:
    """Discs with a rim, which shows them against pixels of their own colour."""
    return [
        Points(f"{key}-rim", rim, x=x, y=y, z=z, style=Style.GLOW, size=size * 1.225 + 1.2),
        Points(key, x=x, y=y, z=z, rgb=colours, size=size, text=text),
    ]
