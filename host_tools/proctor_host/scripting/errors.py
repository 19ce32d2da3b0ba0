from proctor_host.errors import InputError


class ScriptError(InputError):
    """An effect script that does not compile. `position` is the 1-based (line, column) of the cause, if it has one."""

    def __init__(self, reason: str, position: tuple[int, int] | None = None) -> None:
        location = f", line {position[0]}, column {position[1]}" if position else ""
        super().__init__(f"effect script{location}: {reason}")
        self.position = position
