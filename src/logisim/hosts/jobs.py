"""Slow requests, worked on away from the event loop. They take turns, and can be stopped."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from logisim.stats.interruption import ON_CHECKPOINT, Interrupted

AT_ONCE = 2  # more would only compete with the event loop for the interpreter
MAX_STARTED = 8  # each job that has begun holds its working memory while it waits
TURN_SECONDS = 0.05
MAX_SECONDS = 60.0  # of one job's own turns. The limits on a table keep real work well below it.
TOO_SLOW = "That took too long for a shared server. Try fewer rows, predictors or categories."


class Job:
    def __init__(self, work: Callable[[], str]) -> None:
        self.work = work
        self.result: Future[str] = Future()  # or `Interrupted`, holding what to tell the visitor
        self.asked_at = time.monotonic()
        self.worked = 0.0  # seconds
        self.turn_began = 0.0
        self.is_stopped = False
        self.may_run: threading.Event | None = None  # once it has a thread


class Jobs:
    """The job that has had least time goes next, so a short one never waits for long ones."""

    def __init__(self, max_seconds: float = MAX_SECONDS) -> None:
        self._max_seconds = max_seconds
        self._lock = threading.Lock()
        self._waiting: list[Job] = []
        self._running: set[Job] = set()

    def submit(self, work: Callable[[], str]) -> Job:
        job = Job(work)
        job.result.set_running_or_notify_cancel()  # only `stop` ends it early
        with self._lock:
            self._waiting.append(job)
            self._share_out()
        return job

    def stop(self, job: Job) -> None:
        """At its next checkpoint, or at once if it has not begun."""
        with self._lock:
            job.is_stopped = True
            has_not_begun = job.may_run is None and job in self._waiting
            if has_not_begun:
                self._waiting.remove(job)
        if has_not_begun:
            job.result.set_exception(Interrupted(""))

    def is_waiting(self, job: Job) -> bool:
        """Whether it has spent most of its time behind others."""
        return job not in self._running and job.worked < (time.monotonic() - job.asked_at) / 2

    def health(self) -> dict[str, float]:
        with self._lock:
            ages = [time.monotonic() - job.asked_at for job in (*self._waiting, *self._running)]
        return {"jobs": len(ages), "oldest_job_seconds": round(max(ages, default=0), 1)}

    def _share_out(self) -> None:
        while len(self._running) < AT_ONCE:
            begun = [job for job in self._waiting if job.may_run]
            able = self._waiting if len(begun) + len(self._running) < MAX_STARTED else begun
            if not able:
                return
            job = min(able, key=lambda job: (not job.is_stopped, job.worked))
            self._waiting.remove(job)
            self._running.add(job)
            job.turn_began = time.monotonic()
            if job.may_run is None:
                job.may_run = threading.Event()
                # A daemon, so that Ctrl+C never waits for it.
                threading.Thread(target=self._run, args=[job], daemon=True).start()
            job.may_run.set()

    def _run(self, job: Job) -> None:
        try:
            with ON_CHECKPOINT.set(lambda: self._checkpoint(job)):
                reply = job.work()
        except (Interrupted, Exception) as error:
            self._finish(job)
            job.result.set_exception(error.with_traceback(None))  # its frames hold a visitor's rows
        else:
            self._finish(job)
            job.result.set_result(reply)

    def _finish(self, job: Job) -> None:
        with self._lock:
            self._running.remove(job)
            self._share_out()

    def _checkpoint(self, job: Job) -> None:
        if (turn := time.monotonic() - job.turn_began) > TURN_SECONDS:
            assert job.may_run is not None
            with self._lock:
                job.worked += turn
                job.may_run.clear()
                self._running.remove(job)
                self._waiting.append(job)
                self._share_out()
            job.may_run.wait()
        if job.is_stopped or job.worked > self._max_seconds:
            raise Interrupted("" if job.is_stopped else TOO_SLOW)
