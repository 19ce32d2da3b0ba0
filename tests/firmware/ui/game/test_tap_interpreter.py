"""What a tap means."""

from proctor.engine.model.entities import HAND
from proctor.storage import tag_format
from tests.support.table_player import BATTLE_POSITION, TablePlayer


def test_platoon_pays_for_surge_of_component_ninja():
    player = TablePlayer("rules standard; P1 village N-903; P1 hand N-905; P2 village N-010; turn P1")
    player.tap_cards("P1 N-903", "P1 N-905")
    assert player.report_player("P1")["discard"] == ["N-905"]


def test_jutsu_without_choices_takes_one_tap_and_shows_payment():
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002", "P2 N-010", "P1 J-001")
    assert "Discard Sakura Haruno from Chakra" in player.text
    player.press_label("Resolve")
    player.press_label("Why?")
    assert "3, +2 Kunai" in player.text


def test_ambiguous_payment_is_requested_and_wrong_card_is_refused():
    player = TablePlayer("P1 village N-001; P1 hand J-903; P1 chakra N-002 N-020 N-003 N-901; turn P1")
    player.tap_cards("P1 N-001", "P1 J-903")
    assert player.prompt == "P1: tap Chakra to pay"
    player.tap_cards("P1 N-003")
    assert "It costs Fire+Water" in player.text
    player.tap_cards("P1 N-020", "P1 N-901")
    assert player.report_player("P1")["discard"] == ["N-020", "N-901"]


def test_card_tapped_twice_does_not_pay_for_itself():
    player = TablePlayer("P1 marker 2; P1 hand M-016 M-016; turn P1")
    player.tap_cards("P1 M-016", "P1 M-016")
    assert "tapped already" in player.text
    assert player.report_player("P1")["hand"] == 2


def test_drawn_card_is_debounced_for_two_seconds():
    player = TablePlayer("turn P2; P2 end")
    player.tap_cards("P1 N-001", "P1 N-001")
    assert (player.report_player("P1")["hand"], player.report_player("P1")["village"]) == (1, [])
    player.device.wait(2000)
    player.tap_cards("P1 N-001")
    assert player.report_player("P1")["village"] == ["N-001"]


def test_quick_play_counts_draws_and_asks_for_holder_only_if_ambiguous():
    player = TablePlayer(
        "first P1; P1 draw ? ? ? ? ? ?; P2 draw ? ? ? ? ? ?; P1 draw ?; P1 play N-002; P1 charge N-003; P1 end;"
        "P2 draw ?; P2 play N-001; P2 charge N-009; P2 attack N-001; P1 block 1 N-002",
        is_quick=True,
    )
    assert player.device.taps == 6
    player.tap_cards("P1 J-001")
    assert player.title == "Whose card is it?"
    player.select_items("P1")
    assert player.report_player("P1")["chain"] == ["J-001"]


def test_each_kind_of_invalid_tag_has_own_message():
    player = TablePlayer("turn P1")
    foreign = player.device.blank()
    foreign.store(4, b"some other data!")
    texts = []
    for tag in (player.device.blank(), foreign, player.device.sticker("N-7777")):
        player.tap_tag(tag)
        texts.append(player.text)
    assert ["blank" in texts[0], "other data" in texts[1], "not in the database" in texts[2]] == [True] * 3


def test_standard_game_with_chain_growth_and_squad():
    player = TablePlayer(
        "rules standard; first P1; P1 draw N-901 N-904 N-902 J-001 N-002 N-003;"
        "P2 draw N-002 J-015 N-003 ? ? ?; P1 play N-901; P1 charge N-003; P1 end;"
        "P2 draw ?; P2 play N-002; P2 charge N-003; P2 end; P1 draw ?; P1 play N-904; P1 attack N-901+N-904;"
        "P2 block 1 N-002; P1 play J-001 by N-901 pay N-003; P2 play J-015 pay N-003; showdown; P1 end;"
        "P2 draw ?; P2 end; P1 draw ?; P1 play N-902 over N-901; P1 end; P2 draw ?; P2 charge ?; P2 end; P1 draw ?;"
        "P1 play N-906 over N-902 N-904 pay N-002;"
        + "P1 attack N-906; showdown; P1 end; P2 draw ?; P2 charge ?; P2 end; P1 draw ?; P1 charge ?;" * 4
        + "P1 attack N-906; showdown; P1 end"
    )
    assert player.report_player("P1")["village"] == ["N-906"]
    assert sorted(player.report_player("P1")["removed"]) == ["N-902", "N-904"]
    assert "P1 wins!" in player.text


def test_rewritten_sticker_is_played_as_new_card():
    player = TablePlayer("first P1; P1 draw N-002 ? ? ? ? ?; P2 draw ? ? ? ? ? ?; P1 draw ?")
    tag = player.find_sticker("P1 N-002", HAND)
    tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, "N-003"))
    player.tap_tag(tag)
    assert player.report_player("P1")["village"] == ["N-003"]
