"""A reference model of the journal's contents. It runs on CPython and on MicroPython.

A step is a JSON list: an operation's name, then its arguments.
"""

from collections import namedtuple

GameModel = namedtuple("GameModel", ("number", "is_protected", "is_pulled", "payloads"))
SETTING_NAMES = ("rules", "mute", "crash")


class JournalModel:
    def __init__(self, game_models=(), setting_values=None, note_payloads=()):
        self.game_models = list(game_models)
        self.setting_values = dict(setting_values or {})
        self.note_payloads = list(note_payloads)

    def apply_step(self, operation, *arguments):
        """Return the model that results from one step."""
        result = JournalModel(self.game_models, self.setting_values, self.note_payloads)
        games = result.game_models
        if operation == "begin_game":
            header, is_protected = arguments
            games.append(GameModel(games[-1].number + 1 if games else 1, is_protected, False, [header.encode()]))
        elif operation == "append_entry":
            game = games[-1]
            games[-1] = GameModel(game.number, game.is_protected, False, game.payloads + [arguments[0].encode()])  # noqa: RUF005
        elif operation == "mark_pulled":
            for index, game in enumerate(games):
                if game.is_protected and game.number == arguments[0]:
                    games[index] = GameModel(game.number, True, True, game.payloads)
        elif operation == "save_setting":
            name, value = arguments
            result.setting_values[name] = value
        elif operation == "add_note":
            result.note_payloads.append(arguments[0].encode())
        elif operation == "clear_notes":
            result.note_payloads = []
        return result

    def describe_difference(self, actual, oldest_number):
        """Return how `actual` differs, or "". Games before `oldest_number` may have been overwritten."""
        if actual.setting_values != self.setting_values:
            return "settings differ"
        if actual.note_payloads != self.note_payloads:
            return "notes differ"
        missing_count = len(self.game_models) - len(actual.game_models)
        if missing_count < 0 or actual.game_models != self.game_models[missing_count:]:
            return "games differ"
        for game in self.game_models[:missing_count]:
            if game.number >= oldest_number or (game.is_protected and not game.is_pulled) or not actual.game_models:
                return f"game {game.number} is missing"
        return ""


def read_model(journal):
    games = [
        GameModel(
            game.number,
            game.is_protected,
            game.is_pulled,
            [payload for _, payload in journal.iterate_entries(game.number)],
        )
        for game in journal.list_games()
    ]
    settings = {name: journal.get_setting(name) for name in SETTING_NAMES if journal.get_setting(name) is not None}
    return JournalModel(games, settings, journal.iterate_notes())


def execute_step(journal, operation, *arguments):
    operations = {
        "begin_game": lambda header, is_protected: journal.begin_game(header.encode(), is_protected),
        "append_entry": lambda payload: journal.append_entry(payload.encode()),
        "add_note": lambda payload: journal.add_note(payload.encode()),
        "flush_nvm": journal.flush_nvm,
        "mark_pulled": journal.mark_pulled,
        "save_setting": journal.save_setting,
        "clear_notes": journal.clear_notes,
    }
    operations[operation](*arguments)
