"""Time `logisim mark` on a zip of hand-ins, from start to finished gradebook and feedback.

uv run python benchmarks/mark_speed.py [--students 500]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

LOGISIM = [sys.executable, "-m", "logisim"]


def time_marking(homework: str, key: str, students: int, folder: Path) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            answers = "".join(f"{question}: 0.{number}\n" for question in range(1, 9))
            text = f"homework: {key}\nstudent: Student {number}\n{answers}"
            archive.writestr(f"student{number}.txt", text)
    command = [*LOGISIM, "mark", homework, "class.zip", "--feedback", "feedback"]
    began, cpu = time.perf_counter(), sum(os.times()[2:4])
    marks = subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout
    assert marks.count(b"\n") == students + 1
    return time.perf_counter() - began, sum(os.times()[2:4]) - cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    students = parser.parse_args().students
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*LOGISIM, "new", "course"], cwd=folder, check=True, capture_output=True)
        homeworks = {key: key for key in ("homework-fit", "homework-costs", "homework-groups")}
        for key, homework in (homeworks | {"week1": "course/2-week1.md"}).items():
            clock, cpu = time_marking(homework, key, students, Path(folder))
            print(f"{key:16} {students} hand-ins: {clock:.1f} s, {cpu:.1f} s of CPU")


if __name__ == "__main__":
    main()
