"""Times OR-Tools CP-SAT on grid puzzles: building the model, one solution, and the search for a second.

Reads a JSON list of puzzle files, and takes a limit in seconds. Prints, for each, the seconds and whether the solution is
unique, which is null where the limit ended the search.
"""

import json
import sys
import time
import tomllib

from grid_models import GENRES, Board
from ortools.sat.python import cp_model

LIMIT = float(sys.argv[1])
RUNS_IF_QUICK = 3


def solve(file: str) -> tuple[float, bool | None]:
    puzzle = tomllib.loads(file)
    began = time.perf_counter()
    board = Board(puzzle)
    answer = GENRES[puzzle["puzzle"]](board)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for is_second in (False, True):
        solver.parameters.max_time_in_seconds = max(LIMIT - (time.perf_counter() - began), 0)
        status = solver.solve(board.model)
        if status == cp_model.UNKNOWN:
            return LIMIT, None
        if not is_second:
            assert status != cp_model.INFEASIBLE, file
            board.model.add_bool_or(~literal if solver.value(literal) else literal for literal in answer)
    return time.perf_counter() - began, status == cp_model.INFEASIBLE


def best(file: str) -> tuple[float, bool | None]:
    first = solve(file)
    return first if first[0] > 0.1 else min([first, *(solve(file) for _ in range(RUNS_IF_QUICK - 1))])


print(json.dumps([best(file) for file in json.load(sys.stdin)]))
