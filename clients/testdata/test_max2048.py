"""The Python client, as installed. clients_test.go runs this beside cases.json."""

import concurrent.futures
import contextlib
import faulthandler
import importlib.util
import json
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

import max2048

CASES = json.loads(Path("cases.json").read_text())
BOARDS = [case["board"] for case in CASES["boards"]]
TILES = [case["tile"] for case in CASES["boards"]]
HOPELESS = CASES["hopeless"]


def solve_all():
    return [max2048.solve(board) for board in BOARDS]


def solvers_of(parent):
    """Return the process ids of a program's running solvers."""
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat=,comm="], text=True).splitlines()
    return [
        int(pid)
        for pid, ppid, state, command in (row.split(maxsplit=3) for row in rows)
        if int(ppid) == parent and command.endswith("max2048") and not state.startswith("Z")
    ]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], stdout=subprocess.PIPE, text=True).stdout.strip()
    return state != "" and not state.startswith("Z")


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it never happened")


def start(code, **options):
    """Start a program that has the client and the cases."""
    prelude = "import json, os, time, max2048; cases = json.load(open('cases.json'))\n"
    return subprocess.Popen([sys.executable, "-c", prelude + code], stdout=subprocess.PIPE, text=True, **options)


class Interruption(Exception):
    pass


class Answers(unittest.TestCase):
    def test_tiles_and_moves_are_those_of_the_naive_solver(self):
        self.assertEqual(solve_all(), TILES)
        for case in CASES["boards"]:
            self.assertEqual(max2048.move(case["board"], "down"), case["down"])

    def test_hints_lead_to_the_tile(self):
        for board, tile in zip(BOARDS, TILES):
            for _ in range(100):
                direction = max2048.hint(board)
                if direction is None:
                    break
                board = max2048.move(board, direction)
            self.assertIsNone(direction)
            self.assertGreaterEqual(max(map(max, board)), tile)

    def test_search_gives_the_whole_answer(self):
        answer = {"tile": 8, "moves": ["left", "up"], "exact": True, "shortest": True, "upper_bound": 8}
        self.assertEqual(max2048.search([[2, 2], [4, 0]]), answer)
        self.assertEqual(max2048.search([[2, 2], [4, 0]], timeout=float("inf")), answer)
        for seconds in (0, 1e-12, 0.02):
            cut_short = max2048.search(HOPELESS, 28, seconds)
            self.assertFalse(cut_short["exact"])
            self.assertLess(cut_short["tile"], cut_short["upper_bound"])

    def test_tuples_and_floats(self):
        self.assertEqual(max2048.solve(((2.0, 2), (4, 0)), 5.0), 8)

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "needs NumPy")
    def test_numpy(self):
        import numpy

        for kind in (numpy.int16, numpy.uint64, numpy.float32, numpy.float64):
            board = numpy.array([[2, 2], [4, 0]], dtype=kind)
            for form in (board, list(board), [list(row) for row in board]):
                self.assertEqual(max2048.solve(form, numpy.int64(5)), 8)
            self.assertEqual(max2048.move(board.T, "left"), [[2, 4], [2, 0]])

    def test_bad_input_is_refused_and_harms_nothing(self):
        for call, message in (
            (lambda: max2048.solve([[2, 3], [0, 0]]), "row 1, column 2"),
            (lambda: max2048.solve([[2.5]]), "2.5"),
            (lambda: max2048.solve([[True]]), "true"),
            (lambda: max2048.solve([[float("nan")]]), "float"),
            (lambda: max2048.solve([[2] * 300] * 300), "N is at most 20"),
            (lambda: max2048.solve([{2}]), "set"),
            (lambda: max2048.solve([[2]], -1), "depth"),
            (lambda: max2048.search([[2]], 5, -1), "timeout"),
            (lambda: max2048.move([[2]], "lr"), "no direction"),
        ):
            with self.assertRaisesRegex((ValueError, TypeError), message):
                call()
            self.assertEqual(max2048.solve(BOARDS[0]), TILES[0])

    def test_a_missing_command_says_how_to_install_it(self):
        program = start("max2048.solve([[2]])", env={**os.environ, "PATH": ""}, stderr=subprocess.STDOUT)
        self.assertRegex(program.communicate()[0], "SolverError.*go install")


class Company(unittest.TestCase):
    def test_a_pool_of_forks(self):
        max2048.solve(BOARDS[0])  # so that the children inherit a solver
        with multiprocessing.get_context("fork").Pool(4) as pool:
            forked = pool.map_async(max2048.solve, BOARDS * 3, chunksize=1)
            self.assertEqual(solve_all(), TILES)
            self.assertEqual(forked.get(), TILES * 3)

    def test_many_threads_start_few_solvers(self):
        with concurrent.futures.ThreadPoolExecutor(60) as pool:
            self.assertEqual(list(pool.map(max2048.solve, BOARDS * 3)), TILES * 3)
        self.assertLessEqual(len(solvers_of(os.getpid())), 18)

    def test_forks_beside_threads(self):
        with concurrent.futures.ThreadPoolExecutor(3) as threads:
            threaded = [threads.submit(solve_all) for _ in range(3)]
            with multiprocessing.get_context("fork").Pool(3) as pool:
                self.assertEqual(pool.map(max2048.solve, BOARDS), TILES)
                self.assertEqual([each.result() for each in threaded], [TILES] * 3)


class Signals(unittest.TestCase):
    def handle_alarms(self, handler):
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, handler))
        self.addCleanup(signal.setitimer, signal.ITIMER_REAL, 0)

    def test_an_exception_anywhere_leaves_the_next_answer_right(self):
        def interrupt(*_):
            raise Interruption

        self.handle_alarms(interrupt)
        moments = random.Random(1)
        for board, tile in zip(BOARDS[:60], TILES):
            with contextlib.suppress(Interruption):
                signal.setitimer(signal.ITIMER_REAL, moments.uniform(1e-5, 5e-4))
                while signal.getitimer(signal.ITIMER_REAL)[0] > 0:
                    max2048.solve([[1024, 1024], [1024, 1024]])
                signal.setitimer(signal.ITIMER_REAL, 0)
                time.sleep(0.01)  # An alarm that is on its way comes now.
            self.assertEqual(max2048.solve(board), tile)

    def test_a_handler_may_solve(self):
        inner = []

        def solve_inside(*_):
            inner.append(max2048.solve([[1024, 1024], [1024, 1024]]))
            signal.setitimer(signal.ITIMER_REAL, 0.002)

        self.handle_alarms(solve_inside)
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        while len(inner) < 20:
            self.assertEqual(solve_all(), TILES)
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        self.assertEqual(set(inner), {4096})

    def test_ctrl_c_gives_no_tile_and_harms_no_later_answer(self):
        program = start(
            "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
            "try: print('ready', flush=True); print(max2048.solve(cases['hopeless'], 28))\n"
            "except KeyboardInterrupt: print(max2048.solve([[2, 2], [4, 0]]))",
            start_new_session=True,
        )
        program.stdout.readline()
        wait_until(lambda: solvers_of(program.pid))
        os.killpg(program.pid, signal.SIGINT)
        self.assertEqual(program.communicate()[0], "8\n")


class Deaths(unittest.TestCase):
    def signal_solvers(self, number):
        for pid in solvers_of(os.getpid()):
            os.kill(pid, number)

    def test_a_solver_that_died_while_idle_is_replaced(self):
        for number in (signal.SIGKILL, signal.SIGTERM):
            max2048.solve(BOARDS[0])
            self.signal_solvers(number)
            wait_until(lambda: not solvers_of(os.getpid()))
            self.assertEqual(max2048.solve(BOARDS[1]), TILES[1])

    def test_a_solver_that_dies_in_a_search_gives_no_tile(self):
        def signal_until(has_ended, number):
            while not has_ended.wait(0.3):
                self.signal_solvers(number)

        for number in (signal.SIGKILL, signal.SIGTERM):
            has_ended = threading.Event()
            killer = threading.Thread(target=signal_until, args=(has_ended, number))
            killer.start()
            try:
                self.assertRaises(max2048.SolverError, max2048.solve, HOPELESS, 28)
            finally:
                has_ended.set()
                killer.join()
            self.assertEqual(max2048.solve(BOARDS[1]), TILES[1])

    def test_no_solver_outlives_its_program_though_a_fork_does(self):
        program = start(
            "max2048.solve([[2]])\n"
            "if os.fork() == 0: print(os.getpid(), flush=True); time.sleep(600)\n"
            "max2048.solve(cases['hopeless'], 28)"
        )
        self.addCleanup(os.kill, int(program.stdout.readline()), signal.SIGKILL)
        (solver,) = solvers_of(program.pid)
        program.kill()
        program.wait()
        program.stdout.close()
        wait_until(lambda: not is_running(solver))


if __name__ == "__main__":
    faulthandler.dump_traceback_later(300, exit=True)  # A hang must fail, and say where.
    unittest.main()
