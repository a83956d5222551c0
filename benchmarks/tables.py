"""Times `POST /api/tables` on 100,000 rows: `python -m benchmarks.tables`."""

import io
from statistics import median
from time import perf_counter

import httpx
import numpy as np
import openpyxl

from tests.support import serving

ROWS = 100_000


def files() -> dict[str, bytes]:
    """One table of five columns, saved in several ways."""
    random = np.random.RandomState(0)
    sizes, prices = (
        random.normal(50, 20, ROWS).round(4).tolist(),
        random.uniform(0, 9e4, ROWS).round(2).tolist(),
    )
    days = (np.datetime64("1990-01-01") + random.randint(0, 12_000, ROWS)).tolist()
    kinds = random.choice(["flat", "house", "château"], ROWS).tolist()
    rows = list(zip(range(1, ROWS + 1), sizes, prices, days, kinds, strict=True))
    names = ["id", "size", "price", "sold", "kind"]

    def text(header: str, row: str) -> str:
        return "\n".join([header.join(names), *(row.format(*cells) for cells in rows)])

    german = text(";", "{};{};{:,.2f} €;{:%d/%m/%Y};{}").translate(str.maketrans(",./", ".,."))
    book, workbook = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [names, *rows]:
        sheet.append(row)
    book.save(workbook)
    return {
        "CSV": text(",", "{},{},{},{},{}").encode(),
        "CSV in cp1252, with 1.234,50 € and 31.01.2020": german.encode("cp1252"),
        "TSV in UTF-16": text("\t", "{}\t{}\t{}\t{}\t{}").encode("utf-16"),
        "aligned text": text("  ", "{:6} {:9} {:9} {} {}").encode(),
        "xlsx": workbook.getvalue(),
    }


def timed(client: httpx.Client, content: bytes) -> float:
    began = perf_counter()
    reply = client.post("/api/tables", content=content).raise_for_status()
    seconds = perf_counter() - began
    columns = reply.json()["columns"]
    assert [column["kind"] for column in columns] == ["number", "number", "number", "date", "text"]
    assert all(len(column["values"]) == ROWS and None not in column["values"] for column in columns)
    return seconds


def main() -> None:
    print("| 100,000 rows of five columns | MB | seconds, median of 5 |\n|---|--:|--:|")
    with serving() as address, httpx.Client(base_url=address, timeout=120) as client:
        for name, content in files().items():
            seconds = median(timed(client, content) for _ in range(5))
            print(f"| {name} | {len(content) / 1e6:.1f} | {seconds:.2f} |")


if __name__ == "__main__":
    main()
