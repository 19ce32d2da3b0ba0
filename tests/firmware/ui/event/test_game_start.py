"""Starting a match and its later games."""


def test_start_asks_for_the_round_and_offers_the_next_one(club):
    table = club.create_event().create_table()
    for label, number in (("Round 3", 3), ("Warm-up", 0)):
        table.press_label("Start")
        table.select_items(label)
        assert table.session.event["round"] == number
        table.select_from_menu("Leave this game")
        table.press_label("Yes")
    table.press_label("Start")
    assert ">Round 4" in table.text


def test_a_card_tap_does_not_start_a_match_without_a_round(club):
    table = club.create_event().create_table()
    table.press_label("Start")
    table.tap_tag(club.list_stickers("Player 1")[0])
    assert (table.title, table.device.screen.prompt) == ("Which match?", "Pick the match, then tap")
    assert table.device.shell.store.journal.current_game_number == 0
    table.press_label("OK")
    assert table.session.event["round"] == 1
    assert "P1: tap card 1 of 6" in table.text
