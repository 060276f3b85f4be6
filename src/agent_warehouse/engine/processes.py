"""Lets threads run a function side by side even though it holds the GIL.

The standard library's pools will not do: each of their processes would import dbt again, as the
main module, and would outlive a build that is killed. These end when their input does.
"""

import os
import pickle
import queue
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO, Any, Generic, TypeVar

import cloudpickle

from agent_warehouse.errors import UserError
from agent_warehouse.tuning import tune_process

T = TypeVar("T")
R = TypeVar("R")

_PIPE_BYTES = 2**20
_OTHER_END_IS_GONE = (EOFError, BrokenPipeError, pickle.UnpicklingError)


class InProcesses(ExitStack, Generic[T, R]):
    """Calls a function here, or in a worker process while a call is already running here.

    So a job of one batch starts no process.
    """

    def __init__(self, function: Callable[[T], R]) -> None:
        super().__init__()
        self._function = function
        self._idle: queue.SimpleQueue[Callable[[T], R]] = queue.SimpleQueue()
        self._idle.put(function)

    def __call__(self, item: T) -> R:
        try:
            call = self._idle.get_nowait()
        except queue.Empty:
            call = partial(_ask, self._new_worker(), self._function)
        result = call(item)
        self._idle.put(call)
        return result

    def _new_worker(self) -> subprocess.Popen[bytes]:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=_PIPE_BYTES,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self.callback(worker.communicate)
        return worker


def _ask(worker: subprocess.Popen[bytes], function: Callable[[Any], Any], item: object) -> Any:
    assert worker.stdin and worker.stdout
    try:
        _send((function, item), worker.stdin)
        result, error = pickle.load(worker.stdout)
    except _OTHER_END_IS_GONE:
        raise UserError(
            f"A worker process stopped with code {worker.wait()}, perhaps for lack of memory. "
            "Nothing is lost: build again."
        ) from None
    if error:
        raise error
    return result


def _send(value: object, pipe: IO[bytes]) -> None:
    cloudpickle.dump(value, pipe)
    pipe.flush()


def _outcome(function: Callable[[Any], Any], item: object) -> tuple[object, Exception | None]:
    try:
        return function(item), None
    except UserError as error:
        return None, error
    except Exception:
        # Not every exception can be pickled, and none keeps its traceback.
        return None, RuntimeError(traceback.format_exc())


def _serve() -> None:
    tune_process()
    # What a user's evaluator prints must not end up among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(*_OTHER_END_IS_GONE, KeyboardInterrupt), answers:
        while True:
            _send(_outcome(*pickle.load(sys.stdin.buffer)), answers)


if __name__ == "__main__":
    _serve()
