"""What a person can say about a file, where the file itself does not."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from mlsteps.core.params import Model

MOST_ROWS = 100_000
MOST_COLUMNS = 200
TITLE_ROWS = 200  # how far down the table may begin

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "spaces": " "}

Encoding = Literal[
    "utf-8", "utf-16", "cp1252", "mac-roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255",
    "cp1256", "cp1257", "cp874", "cp932", "gb18030", "big5", "cp949",
]  # fmt: skip
Decimal = Literal["point", "comma"]
Order = Literal["day-first", "month-first"]
Time = Literal["elapsed", "calendar"]


class Options(Model):
    sheet: str | None = Field(
        default=None, description="A workbook's sheet. By default, the first with a table."
    )
    encoding: Encoding | None = None
    separator: Literal["comma", "semicolon", "tab", "bar", "spaces"] | None = None
    header: int | None = Field(
        default=None, ge=0, description="The line with the columns' names; 0 if none has."
    )
    decimal: Decimal | None = Field(default=None, description="Settles numbers such as 1,234.")
    dates: Order | None = Field(default=None, description="Settles dates such as 03/04/2020.")
    time: Time = Field(
        default="elapsed", description="Dates on an axis: time since a start, or calendar years."
    )


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open, and an option settles."""

    option: str
    text: str
    choices: dict[str, str]  # the option's values, and what each would mean
    answer: str | None = None
