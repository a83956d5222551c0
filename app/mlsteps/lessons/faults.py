"""What is wrong in a lesson, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Misread(ValueError):
    """A block that cannot be used. `line` counts from the block's opening fence."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line
