"""`logisim check`: every fault in a course's folder, before any student meets it."""

import argparse
from pathlib import Path

STUDENTS = 300


def define(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=_check)
    parser.add_argument("folder", type=Path, metavar="DIR", help="the course's folder")
    parser.add_argument(
        "--roster",
        type=Path,
        metavar="FILE",
        help=f"try each homework on this class's own samples, and not on {STUDENTS} made-up ones",
    )


def _check(args: argparse.Namespace) -> None:
    from logisim.ui.course import inspect_course
    from logisim.ui.course_data import data_files, dataset_key
    from logisim.ui.lessons.library import key_of
    from logisim.ui.marking.roster import read_roster
    from logisim.ui.marking.trial import trial

    students = [f"Student {number}" for number in range(1, STUDENTS + 1)]
    if args.roster:
        students = [name for names in read_roster(args.roster).students for name in names]
    course, findings = inspect_course(args.folder)
    for path in data_files(args.folder):
        if (data := course.datasets.get(dataset_key(path))) and data.path == path:
            fit = f"{data.story.event} from {', '.join(data.choice.predictors)}"
            print(f"?dataset={dataset_key(path)}: {data.sheet().rows:,} rows, the chance of {fit}")
    for path in sorted(args.folder.glob("*.md")):
        lesson = course.lessons[key_of(path)]
        if not all(fault.is_warning for fault in lesson.faults):
            continue
        tried = ""
        if lesson.marked:
            findings.add(path, *trial(lesson, course.datasets, students))
            tried = f", marked out of {lesson.out_of}, tried on {len(students)} samples"
        print(f"?lesson={key_of(path)}: {lesson.title}{tried}")
    findings.report()
    print("No faults." if not findings.warnings else "No faults, but see the warnings.")
