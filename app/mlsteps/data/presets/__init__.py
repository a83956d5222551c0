"""Each module here has a list of `PRESETS`.

Tags: "clusters" (no labels needed), "classes" (two or more), "two-classes", "regression", "gates",
and "wide" (more than two columns).
"""
