from mlsteps.scene.definition import Scenario

_ASTRONAUT, _COFFEE = {"preset": "astronaut"}, {"preset": "coffee"}

SCENARIOS = [
    Scenario(
        "seven",
        "Seven colours",
        "Each pixel is a point in the colour cube. Seven centres are enough to tell suit, wall and shadow apart.",
        _ASTRONAUT,
        {"k": 7},
        seed=4,
    ),
    Scenario(
        "two",
        "Two colours",
        "With k = 2 the cube is cut into light and dark, and even the orange suit must take a side.",
        _ASTRONAUT,
        {"k": 2},
        seed=4,
    ),
    Scenario(
        "fourteen",
        "Fourteen colours",
        "They need 4 bits a pixel instead of 24, and it is nearly the photograph again.",
        _ASTRONAUT,
        {"k": 14},
        seed=5,
    ),
    Scenario(
        "regions",
        "Colours become regions",
        "With a weight on x and y, a pixel must be near its centre as well as like it, so clusters become patches.",
        _COFFEE,
        {"k": 12, "position": 1.5},
        seed=7,
    ),
]
