"""Time solve beside a bare exchange on a kept pipe: PYTHONPATH=clients/python python3 clients/testdata/cost.py"""

import json
import subprocess
import timeit

import max2048

BOARD = [[2, 0, 2, 8], [0, 4, 0, 16], [32, 0, 0, 0], [0, 0, 0, 4]]
CALLS = 200
solver = subprocess.Popen(["max2048", "query"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def bare():
    print(json.dumps({"board": BOARD, "depth": 5, "moves": False}), file=solver.stdin, flush=True)
    return json.loads(solver.stdout.readline())["tile"]


def client():
    return max2048.solve(BOARD)


samples = [[timeit.timeit(call, number=CALLS) / CALLS * 1e6 for call in (bare, client)] for _ in range(101)]
bare_time, client_time = (sorted(times)[len(times) // 2] for times in zip(*samples))
print(f"bare {bare_time:.0f} µs, client {client_time:.0f} µs, ratio {client_time / bare_time:.2f}")
