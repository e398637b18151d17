"""The time limit stops endless work, with a timer or without, and leaves nothing behind."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy as sp

from ridgelib.symbolic import NotProved, clock
from ridgelib.symbolic.clock import time_limit


@pytest.fixture(params=sorted({clock.HAS_TIMER, False}), ids="timer={}".format, autouse=True)
def with_and_without_a_timer(request, monkeypatch):
    monkeypatch.setattr(clock, "HAS_TIMER", request.param)
    tracer = sys.gettrace()
    yield
    assert sys.gettrace() is tracer
    assert not request.param or signal.getitimer(signal.ITIMER_VIRTUAL) == (0, 0)


def work_for_ever(seconds):
    with time_limit(seconds):
        while True:
            sp.Dummy()


def test_endless_work_is_stopped():
    with pytest.raises(NotProved, match="in time"):
        work_for_ever(0.02)


def test_it_is_stopped_in_another_thread():
    with ThreadPoolExecutor(1) as pool, pytest.raises(NotProved, match="in time"):
        pool.submit(work_for_ever, 0.02).result()


def test_an_inner_limit_cannot_outlast_an_outer():
    with pytest.raises(NotProved, match="in time"), time_limit(0.02):
        work_for_ever(1e9)


def test_the_outer_limit_still_holds_once_an_inner_has_run_out():
    with pytest.raises(NotProved, match="in time"), time_limit(0.2):
        with pytest.raises(NotProved):
            work_for_ever(0.02)
        while True:
            sp.Dummy()
