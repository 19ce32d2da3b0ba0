"""A description of the screen. The display driver draws it and decides nothing.

      0  A label     corner      X label     large; the corner is two small rows
     24  title                               large, on the colour of the player who is to act
     48  counts                              two small rows: P1, then P2
     72  body                                5 large rows or 10 small ones
    192  prompt                              large
    216  B label                 Y label     large

Large type is 12x24 pixels and small type 6x12. Text is ASCII.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Row = tuple[str, int]  # text and colour

LABEL_COLUMNS = const(9)
CORNER_COLUMNS = const(16)
COLUMNS = const(26)
ROWS = const(5)
SMALL_COLUMNS = const(53)
SMALL_ROWS = const(10)

# Colours. P1 + seat is a player's, and EARTH + index in "EFLWNV" a symbol's.
PLAIN, DIM, GOOD, BAD, WARN, P1, P2, EARTH, FIRE, LIGHTNING, WATER, WIND, VOID = range(13)


def wrap_text(text: str, columns: int) -> list[str]:
    """Split `text` into rows, after a comma if the rest then fits one row, and otherwise at a space."""
    if len(text) <= columns and "\n" not in text:
        return [text]
    rows = []
    for line in text.split("\n") if "\n" in text else (text,):
        start, end = 0, len(line)  # slicing is slow on a board, so only the rows are sliced
        while end - start > columns:
            limit = start + columns
            split_index = line.rfind(", ", start + 1, limit + 1) + 1
            if not split_index or end - split_index > columns:
                split_index = line.rfind(" ", start + 1, limit + 1)
            rows.append(line[start : split_index if split_index > 0 else limit])
            start = split_index + 1 if split_index > 0 else limit
        rows.append(line[start:] if start else line)
    return rows


def wrap_rows(paragraphs: Sequence[Row], columns: int) -> list[Row]:
    return [(row, colour) for text, colour in paragraphs for row in wrap_text(text, columns)]


def shorten_text(text: str, columns: int) -> str:
    """Elide the middle of `text`, because the end of a name often distinguishes it."""
    return text if len(text) <= columns else "%s..%s" % (text[: columns - 7], text[-5:])


class Screen:
    def __init__(self) -> None:
        self.buttons = ["", "", "", ""]  # the labels
        self.corner = ["", ""]
        self.title = ""
        self.title_colour = DIM
        self.counts = ["", ""]
        self.body: list[Row] = []
        self.small = False
        self.prompt = ""
        self.prompt_colour = WARN

    def set_body(self, paragraphs: Sequence[Row], overflow_text: str = "...") -> None:
        """Fill the body, in large type if `paragraphs` fit. `overflow_text` replaces what overflows small type."""
        min_row_count = 0
        for text, _ in paragraphs:
            min_row_count += len(text) // (COLUMNS + 1) + 1
        for columns in (COLUMNS, SMALL_COLUMNS)[min_row_count > ROWS :]:
            self.small = columns == SMALL_COLUMNS
            self.body = wrap_rows(paragraphs, columns)
            if len(self.body) <= (SMALL_ROWS if self.small else ROWS):
                return
        self.body[SMALL_ROWS - 1 :] = [(overflow_text, DIM)]

    def text(self) -> str:
        """Return everything on the screen but the button labels."""
        return "\n".join([self.title] + self.counts + [row for row, _ in self.body] + [self.prompt] + self.corner)
