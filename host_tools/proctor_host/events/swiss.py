"""Swiss pairings, as a minimum-cost perfect matching."""

import random
from collections.abc import Collection
from itertools import combinations

import rustworkx

from ..errors import InputError
from .model import Round, Table
from .standings import Standing

_TIE_BREAK_BITS = 16


def pair_players(players: list[Standing], previous_pairs: Collection[frozenset[str]], seed: str) -> Round:
    """Return a round without rematches, with its tables in rank order.

    In order of priority: the bye goes to the lowest-ranked player with the fewest byes, the sum of squared point
    differences is minimal, and `seed` breaks the remaining ties.
    """
    if len(players) < 2:
        raise InputError("a round needs at least two players who have not dropped")
    rng = random.Random(seed)
    players = sorted(players, key=lambda player: (player.rank, rng.random()))
    player_count = bye_node = len(players)
    points = [player.points for player in players]
    # Each weight exceeds the maximum total of all lower-priority costs.
    points_weight = player_count << _TIE_BREAK_BITS
    bye_weight = points_weight * player_count * (max(points) ** 2 + 1)
    edges = [
        (first, second, points_weight * (points[first] - points[second]) ** 2 + rng.getrandbits(_TIE_BREAK_BITS))
        for first, second in combinations(range(player_count), 2)
        if frozenset((players[first].name, players[second].name)) not in previous_pairs
    ]
    if player_count % 2:
        edges += [
            (index, bye_node, bye_weight * ((player.bye_count + 1) * player_count - index))
            for index, player in enumerate(players)
        ]

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(player_count + 1))
    graph.add_edges_from(edges)
    max_cost = max((cost for *_, cost in edges), default=0)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda cost: max_cost + 1 - cost)
    if 2 * len(matching) < player_count:
        raise InputError("another round cannot be paired without a rematch, so the event is over: see the standings")
    round_ = Round(tables=[])
    for first, second in sorted(map(sorted, matching)):
        if second == bye_node:
            round_.bye = players[first].name
        else:
            round_.tables.append(Table(p1=players[first].name, p2=players[second].name))
    return round_
