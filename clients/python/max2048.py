"""The largest tile that a board of 2048 can reach, when no new tile appears.

This module asks the command ``max2048``, which must be on the PATH. It needs nothing
else, so the file can be copied beside your program.

    >>> solve([[2, 2, 2], [4, 4, 4], [8, 8, 8]])
    16

A board is N rows of N cells, as lists, tuples or a NumPy array. A cell is 0 if it is
empty, and otherwise a power of two. Bad input raises ValueError or TypeError.

Every function may be called from threads, from signal handlers and after a fork. Each
call has a solver process to itself, and only a call that has read its whole answer hands
that process on. So no call can get the answer to another.
"""

from __future__ import annotations

import contextlib
import json
import math
import os
import shutil
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypedDict, Union, cast

__all__ = ["Answer", "Board", "Direction", "SolverError", "hint", "move", "search", "solve"]


class _Array(Protocol):
    def tolist(self) -> Any:
        """Return the cells as lists."""


Board = Union["Sequence[Sequence[float]]", _Array]
Direction = Literal["left", "right", "up", "down"]


class Answer(TypedDict):
    """What a search found. It is true even if the search ran out of time."""

    tile: int  # The largest tile that was found.
    moves: list[Direction]  # These make the tile.
    exact: bool  # The tile is the answer.
    shortest: bool  # No shorter line makes the tile.
    upper_bound: int  # The answer is proven to be no larger.


class SolverError(RuntimeError):
    """The command max2048 is missing, or ended before it had answered."""


def solve(board: Board, depth: int = 5) -> int:
    """Return the largest tile that at most ``depth`` moves can make."""
    return int(_ask({"board": board, "depth": depth, "moves": False})["tile"])


def search(board: Board, depth: int = 5, timeout: float | None = None) -> Answer:
    """Return the best tile with its moves, or what is known after ``timeout`` seconds."""
    question: dict[str, Any] = {"board": board, "depth": depth}
    if timeout is not None:
        question["timeout"] = _duration(timeout)
    return cast(Answer, _ask(question))


def hint(board: Board, depth: int = 5) -> Direction | None:
    """Return the first move of the shortest line to the best tile, or None if no tile is larger."""
    moves = search(board, depth)["moves"]
    return moves[0] if moves else None


def move(board: Board, direction: Direction) -> list[list[int]]:
    """Return a new board, with the move made."""
    if direction not in ("left", "right", "up", "down"):
        raise ValueError(f'{direction!r} is no direction; write "left", "right", "up" or "down"')
    answer = _ask({"board": board, "play": [direction], "depth": 0, "moves": False})
    return cast("list[list[int]]", answer["board"])


def _duration(seconds: float) -> str:
    """Write a time as the solver reads it. There, 0 means no limit, and 292 years are the most."""
    if not seconds >= 0:
        raise ValueError(f"timeout: {seconds!r} is not a number of seconds from 0 up")
    nanoseconds = math.ceil(float(min(seconds, 9e9)) * 1e9)
    return f"{max(nanoseconds, 1)}ns"


def _plain(value: Any) -> Any:
    """Turn NumPy's arrays and numbers, and any other sequence, into what JSON has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is neither a number nor a sequence")


_encode = json.JSONEncoder(separators=(",", ":"), default=_plain, allow_nan=False).encode


def _ask(question: dict[str, Any]) -> dict[str, Any]:
    if _pool.process_id != os.getpid():  # C code can fork without running Python's hooks.
        _start_afresh()
    if threading.current_thread() is threading.main_thread():
        # A signal handler can interrupt this thread anywhere, so it must hold no permit.
        answer = _pool.ask(question)
    else:
        with _pool.permits:
            answer = _pool.ask(question)
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer


class _Solver:
    """One process of ``max2048 query``. It ends with this object, or with the program."""

    def __init__(self) -> None:
        command = shutil.which("max2048")
        if command is None:
            raise SolverError(
                "the command max2048 is not on the PATH; run `go install ./cmd/max2048` "
                "in a clone of max2048, and put Go's bin folder on the PATH"
            )
        # Apart from our process group, the solver does not get the terminal's Ctrl-C.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        self.process = subprocess.Popen(
            [command, "query"],
            bufsize=0,  # A buffer would be copied by a fork, and has a lock.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=flags,
        )
        self.stop = weakref.finalize(self, _stop, self.process, os.getpid())

    def ask(self, line: bytes, may_be_cut_short: bool) -> dict[str, Any]:
        """Return the answer to a question. After any exception, the solver is gone."""
        try:
            answer: dict[str, Any] = json.loads(self._exchange(line).decode())
            # A solver that is told to end gives what it has so far, as after a time-out.
            if _is_cut_short(answer) and not may_be_cut_short:
                raise SolverError("max2048 was stopped before it had proven its answer")
        except BaseException:
            self.stop()
            raise
        return answer

    def _exchange(self, line: bytes) -> bytes:
        questions, answers = self.process.stdin, self.process.stdout
        assert questions is not None and answers is not None
        with contextlib.suppress(BrokenPipeError):  # The end of the output reports a dead solver.
            while line:
                line = line[questions.write(line):]
        reply = b""
        while not reply.endswith(b"\n"):
            part = answers.read(4096)
            if not part:
                raise SolverError("max2048 ended before it had answered")
            reply += part
        return reply


def _is_cut_short(answer: dict[str, Any]) -> bool:
    if "error" in answer:
        return False
    return not answer["shortest" if "moves" in answer else "exact"]


def _stop(process: subprocess.Popen[bytes], owner: int) -> None:
    """End a solver. After a fork, only let go of the parent's."""
    for pipe in (process.stdin, process.stdout):
        if pipe is not None:
            pipe.close()
    if os.getpid() != owner:
        process.returncode = 0  # Or else Popen warns that it is still running.
        return
    process.kill()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(timeout=5)


class _Pool:
    """The solvers of one process of Python."""

    MOST_THREADS = 16  # Further threads wait for a permit.
    # A solver that fails within so many seconds of a question was already ending while idle.
    ENDING_TIME = 0.2

    def __init__(self) -> None:
        self.process_id = os.getpid()
        self.permits = threading.Semaphore(self.MOST_THREADS)
        self.idle: list[_Solver] = []  # Its pop and append are atomic, so it needs no lock.
        self.all: weakref.WeakSet[_Solver] = weakref.WeakSet()
        # A fork waits for this lock, as it would copy the pipes of a solver that is starting.
        self.starting = threading.RLock()

    def ask(self, question: dict[str, Any]) -> dict[str, Any]:
        line = (_encode(question) + "\n").encode()

        def ask_and_keep(solver: _Solver) -> dict[str, Any]:
            answer = solver.ask(line, may_be_cut_short="timeout" in question)
            self.idle.append(solver)
            return answer

        idle = self._take_idle()
        if idle is not None:
            asked = time.monotonic()
            try:
                return ask_and_keep(idle)
            except SolverError:
                if time.monotonic() - asked > self.ENDING_TIME:
                    raise
        return ask_and_keep(self._start())

    def _take_idle(self) -> _Solver | None:
        while True:
            try:
                solver = self.idle.pop()
            except IndexError:
                return None
            if solver.process.poll() is None:
                return solver

    def _start(self) -> _Solver:
        with self.starting:
            solver = _Solver()
            self.all.add(solver)
        return solver


_pool = _Pool()


def _start_afresh() -> None:
    """Leave the parent's solvers to the parent, in the child of a fork."""
    global _pool
    parents, _pool = _pool, _Pool()
    for solver in list(parents.all):
        solver.stop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _pool.starting.acquire(),
        after_in_parent=lambda: _pool.starting.release(),
        after_in_child=_start_afresh,
    )
