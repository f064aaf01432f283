"""A course in a temporary folder, and students who do its homework."""

import csv
import html
import io
import re

import numpy as np
import statsmodels.api as sm
from ui.screen import Screen

from logisim import Simulation, student_seed
from logisim.ui.course import read_course

HOMEWORK = """# Week 1
marked: yes
start: scenario=study n=150 seed=7 view=curve

## Welcome
No question here.

## Read
given: numbers
ask: β₀?
number: fitted_beta0 0.02
read: yes

## Work out
given: numbers threshold sheets roc curve
ask: The 50% point?
number: half 0.02
marks: 2
---
EXPLAINED: it is {half}.

## Rank
ask: AUC?
number: auc 0.006

## Choose
ask: Which?
* [ ] This
  >REPLIED to the first.
* [x] That
check: fitted_beta1 0 9

## Write
ask: Why?
"""


def course_with(folder, **files):
    """Each keyword is a file's name, with _ for its dot."""
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")
    return read_course(folder)


def sit(course, name="Ada Lovelace", key="week1", step=1):
    return Screen(f"lesson={key}&lesson_step={step}", course).do("name_student", name)


def hand_in_of(page):
    page.send("sheet", "hand_in")
    return html.unescape(re.search("<pre[^>]*>(.*)</pre>", page.frame.html["dialog_body"], re.S)[1])


def true_answers(name):
    """By statsmodels and a count of pairs."""
    sample = Simulation(scenario="study", n=150, seed=student_seed(name, 7)).sample
    beta0, beta1 = sm.Logit(sample.y * 1.0, sm.add_constant(sample.x)).fit(disp=0).params
    auc = np.mean(sample.x[sample.y][:, None] > sample.x[~sample.y])
    return {1: f"{beta0:.2f}", 2: f"{-beta0 / beta1:.2f}", 3: f"{auc:.3f}", 4: "B", 5: ""}


def hand_in(name, answers=None, homework="week1"):
    lines = (f"{n}: {answer}\n" for n, answer in (true_answers(name) | (answers or {})).items())
    return f"homework: {homework}\nstudent: {name}\n{''.join(lines)}"


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
