"""Pairings and standings."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

from proctor_host.errors import InputError
from proctor_host.events.model import Event, Round
from proctor_host.events.standings import Match, Standing, compute_standings
from proctor_host.events.swiss import pair_players
from proctor_host.records.scores import Score, parse_score


def make_event(player_count):
    players = [{"name": f"Player {index + 1}"} for index in range(player_count)]
    return Event(id="1", name="Test", games_per_match=3, players=players)


def list_pairs(tables):
    return [(table.p1, table.p2) for table in tables]


@pytest.mark.parametrize(("player_count", "round_count"), [(2, 1), (3, 3), (9, 4), (16, 5), (33, 6), (255, 3)])
def test_there_is_no_rematch_and_no_second_bye(player_count, round_count):
    event, rng, matches, byes = make_event(player_count), random.Random(player_count), [], []
    for round_index in range(round_count):
        if player_count > 9:
            rng.choice(event.players).dropped = True
        active = [player for player in compute_standings(event, matches) if not player.dropped]
        round_ = pair_players(active, set(map(frozenset, list_pairs(matches))), str(round_index))
        pairs = list_pairs(round_.tables)
        seated = [name for pair in pairs for name in pair] + [round_.bye] * bool(round_.bye)
        assert sorted(seated) == sorted(player.name for player in active)
        if round_.bye:
            eligible_points = {player.name: player.points for player in active if not player.bye_count}
            assert eligible_points[round_.bye] == min(eligible_points.values())
            byes.append(round_.bye)
        event.rounds.append(round_)
        matches += [Match(round_index, 0, *pair, Score(*rng.choice([(2, 0), (1, 2), (1, 1)]))) for pair in pairs]
    assert len(set(map(frozenset, list_pairs(matches)))) == len(matches)
    assert len(set(byes)) == len(byes)


def generate_perfect_matchings(names):
    if not names:
        yield []
    for partner in names[1:]:
        for remaining_pairs in generate_perfect_matchings([name for name in names[1:] if name != partner]):
            yield [(names[0], partner), *remaining_pairs]


@pytest.mark.parametrize("seed", range(30))
def test_the_point_differences_are_minimal(seed):
    rng = random.Random(seed)
    players = {name: Standing(name, won=rng.randrange(4), drawn=rng.randrange(2)) for name in "01234567"}
    previous_pairs = {frozenset(pair) for pair in combinations(players, 2) if rng.random() < 0.5}

    def compute_cost(pairs):
        return sum((players[first].points - players[second].points) ** 2 for first, second in pairs)

    matchings = generate_perfect_matchings(list(players))
    costs = [compute_cost(pairs) for pairs in matchings if previous_pairs.isdisjoint(map(frozenset, pairs))]
    if costs:
        assert compute_cost(list_pairs(pair_players(list(players.values()), previous_pairs, "").tables)) == min(costs)
    else:
        with pytest.raises(InputError, match="rematch"):
            pair_players(list(players.values()), previous_pairs, "")


def test_tie_breaks_on_a_worked_example():
    event = make_event(5)
    first, second, third, fourth, fifth = (player.name for player in event.players)
    event.rounds += [Round(tables=[], bye=fifth), Round(tables=[], bye=fourth)]
    matches = [
        Match(1, 1, first, second, Score(2, 0)),
        Match(1, 2, third, fourth, Score(2, 1)),
        Match(2, 1, first, third, Score(1, 1, 1)),
        Match(2, 2, fifth, second, Score(0, 2)),
    ]
    assert [
        (player.name, player.points, player.opponent_match_win_rate, player.game_win_rate)
        for player in compute_standings(event, matches)
    ] == [
        (first, 4, Fraction(7, 12), Fraction(10, 15)),
        (third, 4, Fraction(7, 12), Fraction(10, 18)),
        (fourth, 3, Fraction(2, 3), Fraction(3, 5)),
        (second, 3, Fraction(7, 12), Fraction(1, 2)),
        (fifth, 3, Fraction(1, 2), Fraction(1, 2)),
    ]


def test_tied_players_share_a_rank_and_a_winless_opponent_counts_one_third():
    event = make_event(4)
    names = [player.name for player in event.players]
    standings = compute_standings(event, [Match(1, 1, *names[:2], Score(2, 0)), Match(1, 2, *names[2:], Score(2, 0))])
    assert [player.rank for player in standings] == [1, 1, 3, 3]
    assert standings[0].opponent_match_win_rate == Fraction(1, 3)


def test_a_double_loss_gives_no_points():
    standings = compute_standings(make_event(2), [Match(1, 1, "Player 1", "Player 2", parse_score("Both lose", 3))])
    assert [(player.points, player.lost) for player in standings] == [(0, 1), (0, 1)]


@pytest.mark.parametrize("text", ["2-1", " 2 : 1", "2–1", "2/1", "2-1-0"])
def test_a_score_parses_with_any_common_separator(text):
    assert parse_score(text, 3) == Score(2, 1)


@pytest.mark.parametrize("text", ["3-0", "2-2", "21", "", "win", "2-1-1"])
def test_a_malformed_or_impossible_score_is_refused(text):
    with pytest.raises(ValueError, match=r"not a result|impossible"):
        parse_score(text, 3)
