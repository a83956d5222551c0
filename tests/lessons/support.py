from mlsteps.lessons.lesson import Lesson

# By hand: the centres begin at 0 and 1, move to 0 and 22/3, and end at 0.5 and 10.5 with inertia 4 × 0.25.
FOUR = """{"algorithm": "kmeans", "params": {"k": 2, "centres": [[0, 0], [1, 0]]},
 "data": {"points": [[0, 0], [1, 0], [10, 0], [11, 0]]}}"""
SHOPS = "Shop,Staff,Sales,Region\nA,1,3,North\nB,2,5,North\nC,3,7,South\nD,4,9,South\n"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="9"/></svg>'


def block(*lines, kind="mlsteps"):
    return "\n".join([f"```{kind}", *lines, "```\n"])


def written(folder, text, name="week.md"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return Lesson(folder / name)
