"""The schema of event.toml."""

import unicodedata
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from proctor.storage import event_file

from ..cards.normalization import fold_to_ascii, sanitize_line
from ..errors import InputError
from ..records.scores import Score, parse_score

MAX_PLAYERS = 512
MAX_BADGES = 32
MAX_NAME_LENGTH = 80


def to_device_name(name: str) -> str:
    """Return `name` as devices display it and write it to records: ASCII, truncated to their limit."""
    return sanitize_line(fold_to_ascii(name))[: event_file.MAX_NAME_LENGTH].strip()


@lru_cache(maxsize=4096)
def to_name_key(name: str) -> str:
    """Return the lookup key of `name`. Names with equal keys identify the same player."""
    return to_device_name(name).lower()


def _normalize_name(name: str) -> str:
    name = sanitize_line(unicodedata.normalize("NFC", name))
    if not to_device_name(name) or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name must have 1 to {MAX_NAME_LENGTH} characters")
    return name


def _validate_path(text: str) -> str:
    if any(character < " " for character in text):
        raise ValueError("a backslash in double quotes starts an escape sequence. Use / as the path separator")
    return text


def _normalize_keyword(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _wrap_in_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _reject_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("the value must be an integer, not true or false")
    return value


EventId = Annotated[str, Field(pattern="^[0-9A-Za-z-]{1,16}$")]
Name = Annotated[str, AfterValidator(_normalize_name)]
PathText = Annotated[str, AfterValidator(_validate_path)]
Count = Annotated[int, BeforeValidator(_reject_boolean)]
CaseInsensitive = BeforeValidator(_normalize_keyword)


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Player(_Section):
    name: Name
    deck: PathText = ""
    dropped: bool = False
    formerly: Annotated[list[Name], BeforeValidator(_wrap_in_list)] = []


class Referee(_Section):
    name: Name
    badge: Annotated[str, CaseInsensitive, Field(pattern="^[0-9a-f]{14}$")]


class Table(_Section):
    p1: str
    p2: str
    result: str = ""


class Round(_Section):
    tables: list[Table]
    bye: str = ""


class Event(_Section):
    format: Literal[1] = 1
    id: EventId
    name: Name
    rules: Annotated[Literal["basic", "classic", "standard"], CaseInsensitive] = "basic"
    cards: Annotated[list[PathText], BeforeValidator(_wrap_in_list)] = []
    limits: PathText = ""
    round_minutes: Annotated[Count, Field(ge=1, le=600)] = 30
    games_per_match: Annotated[Count, Field(ge=1, le=9)] = 1
    at_time: Annotated[Literal["rewards", "draw"], CaseInsensitive] = "rewards"
    extra_turns: Annotated[Count, Field(ge=0, le=20)] = 2
    records: PathText = "games"
    friendlies: list[str] = []  # ids of games that never count
    referees: Annotated[list[Referee], Field(max_length=MAX_BADGES)] = []
    players: Annotated[list[Player], Field(max_length=MAX_PLAYERS)] = []
    rounds: list[Round] = []

    @cached_property
    def _players_by_key(self) -> dict[str, Player]:
        return {to_name_key(name): player for player in self.players for name in (player.name, *player.formerly)}

    @property
    def active_players(self) -> list[Player]:
        return [player for player in self.players if not player.dropped]

    def find_player(self, name: str) -> Player | None:
        """Look a player up by current or former name, in any spelling with the same name key."""
        return self._players_by_key.get(to_name_key(name))

    def get_player(self, name: str) -> Player:
        """Like `find_player`, but raise InputError for an unknown name."""
        player = self.find_player(name)
        if player is None:
            raise InputError(self._describe_unknown_player(name))
        return player

    def get_score(self, table: Table) -> Score | None:
        return parse_score(table.result, self.games_per_match) if table.result.strip() else None

    def _describe_unknown_player(self, name: str) -> str:
        from rapidfuzz import fuzz, process

        name = sanitize_line(name)[:MAX_NAME_LENGTH]
        names = [player.name for player in self.players]
        closest = process.extractOne(name, names, scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60)
        return f'there is no player "{name}"' + (f'. Did you mean "{closest[0]}"?' if closest else "")

    @model_validator(mode="after")
    def _validate_unique_names(self) -> Event:
        for player in self.players:
            for name in (player.name, *player.formerly):
                if (other := self.get_player(name)) is not player:
                    raise ValueError(
                        f'"{player.name}" and "{other.name}" would both be "{to_device_name(name)}" on a device. '
                        f"Names must differ in their first {event_file.MAX_NAME_LENGTH} characters"
                    )
        return self

    @model_validator(mode="after")
    def _validate_rounds(self) -> Event:
        """Also replaces each name in the rounds with the player's current name."""
        for round_number, round_ in enumerate(self.rounds, 1):
            seated: set[str] = set()
            for table_number, table in enumerate(round_.tables, 1):
                try:
                    table.p1, table.p2 = self._seat_player(table.p1, seated), self._seat_player(table.p2, seated)
                    self.get_score(table)
                except ValueError as error:
                    raise ValueError(f"round {round_number}, table {table_number}: {error}") from None
            try:
                round_.bye = round_.bye and self._seat_player(round_.bye, seated)
            except ValueError as error:
                raise ValueError(f"round {round_number}, the bye: {error}") from None
        return self

    def _seat_player(self, name: str, seated: set[str]) -> str:
        player = self.find_player(name)
        if player is None:
            raise ValueError(
                f'{self._describe_unknown_player(name)} (a renamed player needs `formerly = ["old name"]`)'
            )
        if player.name in seated:
            raise ValueError(f'"{player.name}" is in this round twice')
        seated.add(player.name)
        return player.name
