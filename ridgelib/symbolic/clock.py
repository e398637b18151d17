"""The time limit, which ends a step that takes too long with a refusal."""

import contextlib
import itertools
import signal
import sys
import threading
import time
from collections.abc import Iterator
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any

from .refusal import NotProved

HAS_TIMER = hasattr(signal, "setitimer")  # Windows and the browser have none
_this_thread = threading.local()


class _OutOfTime(BaseException):
    """Not an Exception, which sympy might catch."""


@contextlib.contextmanager
def time_limit(seconds: float = 4) -> Iterator[None]:
    """Raise `NotProved` after so much processor time. An inner limit cannot outlast an outer."""
    outer = _deadline()
    on_timer = HAS_TIMER and threading.current_thread() is threading.main_thread()
    try:
        _this_thread.deadline = min(outer, time.process_time() + seconds)
        with _watch_by_timer() if on_timer else _watch_by_tracing():
            yield
    except (_OutOfTime, RecursionError):
        raise NotProved("It could not be decided in time. Take a smaller step.") from None
    finally:
        _this_thread.deadline = outer


def _deadline() -> float:
    return getattr(_this_thread, "deadline", float("inf"))


def _stop_if_late(frame: FrameType | None) -> None:
    # What is raised in a closing generator is lost, and in `with` itself it skips the tidying up.
    if not frame or frame.f_code.co_flags & CO_GENERATOR or frame.f_globals is vars(contextlib):
        return
    if time.process_time() > _deadline():
        raise _OutOfTime


@contextlib.contextmanager
def _watch_by_timer() -> Iterator[None]:
    # The handler stays: with none, a last tick that arrived late would end the process.
    signal.signal(signal.SIGVTALRM, lambda _signal, frame: _stop_if_late(frame))
    previous = signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, *previous)


@contextlib.contextmanager
def _watch_by_tracing() -> Iterator[None]:
    """This works anywhere, but it halves Python's speed."""
    calls, previous = itertools.count(1), sys.gettrace()

    def on_call(frame: FrameType, *_event: Any) -> None:
        if next(calls) % 500 == 0:
            _stop_if_late(frame)

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
