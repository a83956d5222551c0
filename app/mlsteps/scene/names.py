"""What a caption calls a class."""

from mlsteps.data.dataset import Dataset
from mlsteps.scene.marks import hue


def class_name(data: Dataset, group: int) -> tuple[str, str]:
    """A number alone would read as one more figure in the sentence."""
    label = str(data.classes[group])
    if not label.strip() or label.lstrip("-")[:1].isdigit():
        label = f"class {label}"
    return label if len(label) <= 24 else f"{label[:23]}…", hue(group)
