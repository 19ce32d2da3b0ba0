"""Rendering has no side effects."""

import pytest

from tests.support.table_player import BATTLE_POSITION, TablePlayer


def assert_rendering_is_pure(player):
    """Render the top page, which the device has drawn once, two more times with the engine's actions counted."""
    shell, game, judged_actions = player.device.shell, player.game, []
    expected = vars(player.device.screen), player.capture_state(), shell.store.journal.log.head, list(shell.pages), 0
    apply_action = game.apply_action
    game.apply_action = lambda action, *options: judged_actions.append(action) or apply_action(action, *options)
    for _ in range(2):
        screen = shell.render_screen()
        assert (
            vars(screen),
            player.capture_state(),
            shell.store.journal.log.head,
            shell.pages,
            shell.signal,
        ) == expected
    del game.apply_action
    assert judged_actions == [], player.title


def create_checked_player(text):
    """Return a player that checks the rendering after each input, and the set that collects the pages' class names."""
    player, page_names = TablePlayer(text), set()

    def check_page():
        page_names.add(type(player.device.shell.pages[-1]).__name__)
        assert_rendering_is_pure(player)

    player.on_input = check_page
    return player, page_names


def test_table_renders_drafts_chain_and_refusal_without_side_effects():
    player, page_names = create_checked_player(BATTLE_POSITION)
    player.tap_cards("P1 J-001", "P1 N-002", "P2 N-010", "P1 J-001")
    for label in ("Resolve", "Showdown", "Undo"):
        player.press_label(label)
    assert page_names == {"TablePage"}


@pytest.mark.parametrize(
    ("labels", "expected_pages"),
    [
        (["Explain power"], {"PowerPage"}),
        (["Log"], {"LogPage"}),
        (["Look at the table", "P1 Chakra: 1", "Sakura Haruno"], {"ZonesMenu", "Menu", "CardPage"}),
        (["Card by number"], {"NumberPage"}),
        (["Concede", "P1"], {"Menu", "ConfirmationPage"}),
        (["Catch up", "P1's Chakra"], {"CatchUpMenu", "CatchUpPage"}),
        (["Table tools", "Draw more", "P1"], {"ToolsMenu", "Menu", "AmountPage"}),
        (
            ["Table tools", "Move cards", "hand", "1 unseen from P1's deck"],
            {"ToolsMenu", "DestinationMenu", "MovePage"},
        ),
    ],
)
def test_menu_pages_render_without_side_effects(labels, expected_pages):
    player, page_names = create_checked_player(BATTLE_POSITION)
    player.tap_cards("P1 N-002")
    player.select_from_menu(*labels)
    assert page_names == expected_pages | {"TablePage", "GameMenu"}
