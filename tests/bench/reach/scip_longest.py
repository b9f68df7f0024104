"""scip_longest.py CPU_SECONDS KNOWN_LENGTH < GRID prints SCIP's bound on the longest walk, by branch and cut.

The model has a variable for each junction and each corridor on some walk. Cuts against loops are added here,
and SCIP's own zero-half cuts give parity. The known length only cuts the search off.
"""
import math
import sys

import networkx
from pyscipopt import SCIP_RESULT, Conshdlr, Model, quicksum

ENDS = 2  # the start and the exit are the first junctions
PARAMETERS = {
    # Reductions that are unsound when rules are added during the search.
    "misc/allowstrongdualreds": False, "misc/allowweakdualreds": False, "misc/usesymmetry": 0,
    "constraints/components/maxprerounds": 0, "constraints/components/propfreq": -1,
    "separating/zerohalf/freq": 1, "separating/zerohalf/maxroundsroot": -1,
    "separating/zerohalf/maxsepacutsroot": 500, "timing/clocktype": 1}


def contract(grid):
    """Gives the junctions, and the corridors as (junction, junction, the cells between)."""
    letters = {(r, c): letter for r, row in enumerate(grid) for c, letter in enumerate(row) if letter != "X"}
    ends = [cell for end in "SD" for cell in letters if letters[cell] == end]
    floor = networkx.grid_2d_graph(len(grid), len(grid[0])).subgraph(letters)
    closed = networkx.Graph([*floor.edges, (ends[0], "back"), ("back", ends[1])])
    cells = floor.subgraph(next(b for b in networkx.biconnected_components(closed) if "back" in b)).copy()
    junctions = ends + sorted(cell for cell in cells if cells.degree(cell) > 2 and cell not in ends)
    index, corridors = {cell: i for i, cell in enumerate(junctions)}, []
    for junction in junctions:
        for cell in cells[junction]:
            last, between = junction, []
            while cell not in index:
                between.append(cell)
                last, cell = cell, next(other for other in cells[cell] if other != last)
            if index[junction] < index[cell]:
                corridors.append((index[junction], index[cell], between))
    return junctions, corridors


def loose_sets(corridors, uses, visits):
    """Sets of junctions, grown along the fullest corridors, that are visited more than entered and left."""
    members = [[junction] for junction in range(len(visits))]
    owner, leaving, most = list(range(len(visits))), [2 * visit for visit in visits], list(visits)
    has_end, between = [junction < ENDS for junction in owner], [{} for _ in visits]
    used = sorted((e for e, use in enumerate(uses) if use > 1e-6), key=lambda e: -uses[e])
    for e in used:
        a, b, _ = corridors[e]
        between[a][b] = between[b][a] = between[a].get(b, 0) + uses[e]
    for e in used:
        a, b = sorted((owner[junction] for junction in corridors[e][:2]), key=lambda i: -len(members[i]))
        if a == b:
            continue
        leaving[a] += leaving[b] - 2 * between[a].pop(b)
        del between[b][a]
        for c, amount in between[b].items():
            del between[c][b]
            between[a][c] = between[c][a] = between[a].get(c, 0) + amount
        for junction in members[b]:
            owner[junction] = a
        members[a] += members[b]
        most[a], has_end[a] = max(most[a], most[b]), has_end[a] or has_end[b]
        if not has_end[a] and leaving[a] < 2 * most[a] - 0.05:
            yield set(members[a])


class NoLoops(Conshdlr):
    def __init__(self, corridors, touching, uses, visits):
        self.corridors, self.touching, self.uses, self.visits = corridors, touching, uses, visits

    def faults(self, solution):
        """Yields each loose set, with its most visited junction."""
        uses, visits = ([self.model.getSolVal(solution, v) for v in vs] for vs in (self.uses, self.visits))
        for part in loose_sets(self.corridors, uses, visits):
            yield part, max(part, key=visits.__getitem__)

    def cut(self, result):
        for part, junction in self.faults(None):
            border = [e for inner in part for e in self.touching[inner]
                      if (self.corridors[e][0] in part) != (self.corridors[e][1] in part)]
            crossings = quicksum(self.uses[e] for e in border)
            self.model.addCons(crossings >= 2 * self.visits[junction], removable=True)
            result = SCIP_RESULT.CONSADDED
        return {"result": result}

    def conscheck(self, constraints, solution, *_):
        return {"result": SCIP_RESULT.INFEASIBLE if any(self.faults(solution)) else SCIP_RESULT.FEASIBLE}

    def consenfolp(self, *_):
        return self.cut(SCIP_RESULT.FEASIBLE)

    def conssepalp(self, *_):
        return self.cut(SCIP_RESULT.DIDNOTFIND)

    def consenfops(self, *_):
        return {"result": SCIP_RESULT.SOLVELP}

    def conslock(self, constraint, kind, up, down):
        for v in self.uses + self.visits:
            locked = self.model.getTransformedVar(v) if self.model.getStage() >= 3 else v
            self.model.addVarLocksType(locked, kind, up + down, up + down)


def add_walk(model, junctions, corridors):
    """Gives the variables of the corridors and of the junctions."""
    touching = [[] for _ in junctions]
    for e, (a, b, _) in enumerate(corridors):
        touching[a].append(e)
        touching[b].append(e)
    uses = [model.addVar(vtype="B") for _ in corridors]
    visits = [model.addVar(vtype="B", lb=int(junction < ENDS)) for junction in range(len(junctions))]
    for junction, visit in enumerate(visits):
        model.addCons(quicksum(uses[e] for e in touching[junction]) == (1 if junction < ENDS else 2) * visit)
        for e in touching[junction] if junction >= ENDS else ():
            model.addCons(uses[e] <= visit)
    model.includeConshdlr(NoLoops(corridors, touching, uses, visits), "no loops", "", sepapriority=10,
                          enfopriority=-10, chckpriority=-2000000, sepafreq=1, needscons=False)
    return uses, visits


def bound(grid, seconds, known):
    junctions, corridors = contract(grid)
    model = Model()
    model.hideOutput()
    uses, visits = add_walk(model, junctions, corridors)

    def other_colour(cell):
        return (sum(cell) - sum(junctions[0])) % 2

    odd = other_colour(junctions[1])  # a walk through k cells of the other colour than S takes 2k - odd steps
    model.setObjective(quicksum(other_colour(cell) * visit for cell, visit in zip(junctions, visits)) +
                       quicksum(sum(map(other_colour, c[2])) * use for c, use in zip(corridors, uses)),
                       "maximize")
    model.setParams(PARAMETERS | {"limits/time": seconds})
    model.setObjlimit((known + odd) / 2 + 0.5)
    model.optimize()
    cells = len(junctions) + sum(len(between) for _, _, between in corridors)
    return max(known, 2 * math.floor(min(model.getDualbound(), cells) + 1e-4) - odd)


if __name__ == "__main__":
    print(bound(sys.stdin.read().split(), float(sys.argv[1]), int(sys.argv[2])))
