"""Menu items that toggle a boolean setting of the journal."""

from ..screen import Button
from .navigator import Navigator


def create_setting_item(navigator: Navigator, name: str, enable_label: str, disable_label: str) -> Button:
    """Return an item that toggles the setting `name`, which is False by default, and closes the menu."""
    journal = navigator.store.journal
    is_enabled = journal.get_setting(name, False)

    def toggle_setting() -> None:
        journal.save_setting(name, not is_enabled)
        navigator.close_page()

    return Button(disable_label if is_enabled else enable_label, toggle_setting)


def create_sound_item(navigator: Navigator) -> Button:
    return create_setting_item(navigator, "mute", "Sound off", "Sound on")
