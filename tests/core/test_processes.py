import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from agent_warehouse.engine.processes import InProcesses
from agent_warehouse.errors import UserError


@contextmanager
def busy_here():
    """Calls that go to a worker, because one is running in this process all the while."""
    has_started, may_end = threading.Event(), threading.Event()

    def occupy():
        has_started.set()
        may_end.wait()

    with InProcesses(lambda job: job()) as call, ThreadPoolExecutor() as pool:
        pool.submit(call, occupy)
        has_started.wait()
        try:
            yield call
        finally:
            may_end.set()


def test_calls_that_do_not_overlap_stay_in_this_process():
    with InProcesses(lambda job: job()) as call:
        assert {call(os.getpid) for _ in range(3)} == {os.getpid()}


def test_one_worker_takes_the_overlapping_calls_and_ends_with_them():
    with busy_here() as call:
        (worker,) = {call(os.getpid) for _ in range(3)}
        assert worker != os.getpid()
        assert call(lambda: b"x" * 5_000_000) == b"x" * 5_000_000
    assert not psutil.pid_exists(worker)


def test_what_a_worker_prints_is_shown_and_spoils_no_answer(capfd):
    with busy_here() as call:
        assert call(lambda: print("looking", flush=True) or 7) == 7
    assert capfd.readouterr().err == "looking\n"


def test_a_workers_errors_are_raised_here():
    def mistake():
        raise UserError("Mend the setting.")

    with busy_here() as call, pytest.raises(UserError, match=r"^Mend the setting\.$"):
        call(mistake)
    with busy_here() as call, pytest.raises(RuntimeError, match="ZeroDivisionError"):
        call(lambda: 1 / 0)


def test_a_killed_worker_fails_the_call():
    with busy_here() as call, pytest.raises(UserError, match="stopped with code -9"):
        call(lambda: os.kill(os.getpid(), signal.SIGKILL))
