"""Invariants of seeded random games: with keywords, built-in scripts, and scripts generated from the grammar."""

import json
from random import Random

import pytest

from proctor.engine import actions
from proctor.engine.codec import decode_changes, encode_changes
from proctor.engine.effects.modifiers import build_ability_index
from proctor.engine.game import Game
from proctor.engine.legal_actions import list_legal_actions
from proctor.engine.model.cards import JUTSU, MISSION
from proctor.engine.model.rulesets import RULESET_NAMES, Rules
from proctor.engine.model.state import SETUP_PHASE
from proctor.engine.notation import format_action, parse_action
from proctor_host.records.random_games import RandomGame
from proctor_host.scripting import ScriptError, compile_script, describe_script
from tests.support.card_pools import LIBRARY, generate_deck, load_keyword_library, override_scripts, play_keyword_game
from tests.support.script_generator import generate_text
from tests.support.snapshots import count_owned_cards, take_snapshot

KEYWORD_GAMES = [(rules, seed) for rules in RULESET_NAMES for seed in range(8)]


def list_seeds(quick_count, total_count):
    return [
        *range(quick_count),
        *(pytest.param(seed, marks=pytest.mark.faults) for seed in range(quick_count, total_count)),
    ]


def generate_decks(random, rules):
    return [generate_deck(random, Rules(rules).deck_size) for _ in range(2)]


def describe_index(index):
    return {
        key: [
            entry.to_data() if hasattr(entry, "key") else [entry.ability.to_data(), entry.scope.to_data()]
            for entry in entries
        ]
        for key, entries in index.items()
    }


def check_invariants(played):
    """No card is lost, each action survives its notation, stored changes rebuild the game, and everything undoes."""
    game, resumed = Game(played.game.rules, played.cards), Game(played.game.rules, played.cards)
    history = []
    for action in played.actions:
        assert parse_action(format_action(action)) == action
        before = take_snapshot(game)
        stored = json.dumps(encode_changes(game.apply_action(action).changes))
        history.append((before, stored))
        if resumed.tasks or resumed.prompt:  # pending work that was read from storage has the same result
            changes = resumed.apply_action(action).changes
            assert take_snapshot(resumed) == take_snapshot(game)
            resumed.revert_changes(changes)
        resumed.apply_changes(decode_changes(json.loads(stored)))
        if game.ability_index is not None:
            assert describe_index(game.ability_index) == describe_index(build_ability_index(game))
        assert [count_owned_cards(game, seat) for seat in (0, 1)] == [game.rules.deck_size] * 2
        assert min(count for player in game.players for count in player.unscanned_counts) >= 0
    assert take_snapshot(resumed) == take_snapshot(game) == take_snapshot(played.game)
    for before, stored in reversed(history):
        game.revert_changes(decode_changes(json.loads(stored)))
        assert take_snapshot(game) == before
    assert game.phase == SETUP_PHASE


@pytest.mark.parametrize(("rules", "seed"), KEYWORD_GAMES[::2])
def test_keyword_game(rules, seed):
    played = play_keyword_game(rules, seed)
    assert played.game.winner is not None
    check_invariants(played)


@pytest.mark.parametrize("seed", list_seeds(12, 150))
def test_game_with_built_in_scripts(seed):
    rules = RULESET_NAMES[seed % 3]
    played = RandomGame(LIBRARY, rules, seed, generate_decks(Random(seed), rules), is_chaotic=seed % 2).play_game(100)
    assert played.game.winner is not None
    check_invariants(played)


def generate_script(random, card):
    while True:
        if card.kind in (JUTSU, MISSION):
            first_line = f"target {generate_text(random, 'target', 6)}; do: {generate_text(random, 'steps')}"
        else:
            first_line = f"when this enters or is sent: {generate_text(random, 'steps')}"
        script = f"{first_line}; {generate_text(random, 'line')}"
        try:
            compile_script(script)
        except ScriptError:
            continue
        return script


@pytest.mark.parametrize("seed", list_seeds(6, 100))
def test_generated_scripts_never_crash_or_block_a_game(seed):
    random, rules = Random(seed), RULESET_NAMES[seed % 3]
    decks = generate_decks(random, rules)
    scripts = {card_id: generate_script(random, LIBRARY[card_id]) for card_id in sorted({*decks[0], *decks[1]})}
    assert all(map(describe_script, scripts.values()))
    check_invariants(RandomGame(override_scripts(scripts), rules, seed, decks).play_game(20))


@pytest.mark.parametrize(("rules", "seed"), KEYWORD_GAMES[1::4])
def test_checking_a_misplaced_action_changes_nothing(rules, seed):
    played = play_keyword_game(rules, seed).actions
    random, game, refusal_count = Random(seed), Game(Rules(rules), load_keyword_library()), 0
    for action in played:
        before = take_snapshot(game)
        refusal_count += sum(game.check_action(misplaced) is not None for misplaced in random.sample(played, 8))
        assert take_snapshot(game) == before
        game.apply_action(action)
    assert refusal_count > len(played)


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_legal_actions_are_legal_and_include_what_was_played(rules):
    played = play_keyword_game(rules, 0, is_chaotic=False)
    game = Game(Rules(rules), played.cards)
    game.apply_action(played.actions[0])
    for action in played.actions[1:]:
        legal = list_legal_actions(game)
        assert [game.check_action(candidate) for candidate in legal] == [None] * len(legal)
        if action.verb == actions.PLAY and action.cards[0].card_id != "N-906":  # an unscanned Squad is unknown
            assert action.cards in [candidate.cards for candidate in legal if candidate.verb == actions.PLAY]
        elif action.verb != actions.TEAM and action.verb != actions.PLAY:
            assert action.verb in [candidate.verb for candidate in legal]
        game.apply_action(action)
    assert list_legal_actions(game) == []
