"""Parsing a deck list. Every line becomes cards, a heading, a note or an error."""

import re
from pathlib import Path

from proctor.engine.model.rulesets import Rules
from proctor.engine.rules.deck_validation import MAIN_DECK

from ..cards import Library, load_library
from ..cards.definition import CardDefinition
from ..cards.normalization import make_key
from ..errors import InputError
from ..paths import CARDS_DIRECTORY
from .deck_list import DeckList
from .headings import MAYBE, PILE_WORD, Heading, get_pile, is_group_heading, parse_heading, parse_qualified_heading
from .lines import (
    DATE_PATTERN,
    MAX_LINE_LENGTH,
    RULE_CHARACTERS,
    Line,
    ListSyntaxError,
    parse_boolean,
    parse_count,
    parse_metadata,
    split_comment,
    split_text_lines,
    validate_line,
)
from .list_file import read_lines, strip_ordinals
from .names import TYPO_SIMILARITY, NameIndex, format_candidates
from .references import CardReference, find_rejected_id, parse_references, resolve_reference
from .table_header import Role, TableSchema, map_headings

_PILE_NAMES = "Main, Side, Reinforcements or Maybe"
_MAX_HEADING_WORDS = 4  # a longer comment that mentions a pile is prose
_TITLE_WORD = re.compile(r"deck|\blist\b|\bcards?\b|\d", re.I)
_SIGNIFICANT_CELL = re.compile(r".{1,2}|x? ?\d+([.,]0+)? ?(x|cop\w+)?|yes|true|false|one|two|three|[a-z]+-?\d+", re.I)

_SCHEMA = TableSchema(
    roles=map_headings({Role.LABEL: "zone pile board deck location", Role.METADATA: "owned have"}),
    is_section=lambda text: get_pile(text) is not None,
    is_heading=is_group_heading,
    affects_result=lambda cell: bool(_SIGNIFICANT_CELL.fullmatch(cell) or PILE_WORD.search(cell) or get_pile(cell)),
    column_hint="Name the column Qty, Card number, Name, Zone or a pile, or Notes to have it ignored",
)


class _DeckParser:
    def __init__(self, names: NameIndex, line_label: str) -> None:
        self._names = names
        self._deck = DeckList(line_label=line_label)
        self._pile = MAIN_DECK
        self._kind: int | None = None
        self._sheet_name = ""  # unless it names a pile
        self._is_preamble = True  # before the first card or heading, an unknown line is a title
        self._doubtful_title: Line | None = None  # the last title, if it could also be an unknown card
        self._stated_count: tuple[Line, int] | None = None  # of the current heading
        self._section_count = 0
        self._lines_by_source: dict[str, Line] = {}  # the first main deck card under each unknown label, or under ""

    def parse_lines(self, lines: list[Line]) -> DeckList:
        for line in lines:
            try:
                self._parse_line(line)
            except ListSyntaxError as error:
                self._is_preamble, self._stated_count = False, None
                self._add_error(line, str(error))
        self._close_section()
        self._validate_sources()
        return self._deck

    def _add_error(self, line: Line, message: str) -> None:
        self._deck.parse_errors.append(f"{self._deck.line_label} {line.number}: {message}")

    def _add_note(self, line: Line, message: str) -> None:
        self._deck.notes.append(f"{self._deck.line_label} {line.number}: {message}")

    def _parse_line(self, line: Line) -> None:
        if line.is_sheet_name:
            heading = parse_heading(line.text) or parse_qualified_heading(line.text)
            self._open_section(line, Heading(MAIN_DECK, None, None))
            self._open_section(line, heading or Heading(None, None, None))
            self._is_preamble, self._sheet_name = True, "" if heading else line.text
            return
        content, comment = split_comment(line.text)
        validate_line(line, content)
        if not content.strip(RULE_CHARACTERS) and (comment or not line.copies):
            if comment:
                self._parse_comment(line, comment[:MAX_LINE_LENGTH])
        elif not self._names.find_exact(content) and (heading := self._find_heading(content)):
            self._open_section(line, heading)
        elif (metadata := parse_metadata(content)) and not self._is_labelled_card(metadata):
            is_title = metadata[0].startswith(("deck", "title"))
            if is_title:
                self._deck.title = metadata[1]
            if not self._is_preamble or re.search(r"\d", content) or not is_title:
                self._add_note(line, f'"{content[:80]}" is not a card')
        elif PILE_WORD.fullmatch(comment) and get_pile(comment) != self._pile:
            raise ListSyntaxError(f'"{comment}" could be a comment or the card\'s pile; list the card under a heading')
        else:
            self._parse_card_line(line, content)

    def _is_labelled_card(self, metadata: tuple[str, str]) -> bool:
        """Return whether a line such as "Deck: 3 N-001" lists cards rather than a title."""
        key, value = metadata
        return key == "deck" and bool(re.match(r"\d", value)) and self._names.contains_card(value)

    def _find_heading(self, text: str) -> Heading | None:
        if heading := parse_heading(text):
            return heading
        heading = parse_qualified_heading(text)
        return heading if heading and not self._names.contains_card(text) else None

    def _parse_comment(self, line: Line, comment: str) -> None:
        could_be_heading = len(comment.split()) <= _MAX_HEADING_WORDS or PILE_WORD.match(comment)
        if heading := self._find_heading(comment):
            self._open_section(line, heading)
            return
        piles = {get_pile(word) for word in PILE_WORD.findall(comment)} - {self._pile}
        if piles and could_be_heading and (parse_qualified_heading(comment) or not self._names.contains_card(comment)):
            raise ListSyntaxError(f'"{comment[:80]}" could be a comment or a heading; a heading is {_PILE_NAMES}')
        self._add_note(line, f'"{line.text[:80]}" is a comment')

    def _open_section(self, line: Line, heading: Heading) -> None:
        self._close_section()
        if heading.pile is not None:
            self._pile, self._sheet_name = heading.pile, ""
        if (heading.pile, heading.kind) != (None, None):
            self._is_preamble = False
        self._kind = heading.kind
        self._stated_count = (line, heading.card_count) if heading.card_count is not None else None

    def _close_section(self) -> None:
        if self._stated_count:
            line, count = self._stated_count
            if self._section_count not in (0, count):
                self._add_note(line, f"the heading says {count} cards, but {self._section_count} are under it")
        self._section_count = 0

    def _parse_card_line(self, line: Line, text: str) -> None:
        labels = line.labels
        prefix, colon, suffix = text.partition(":")
        if colon and parse_heading(prefix) and not self._names.find_qualified(text):  # "SB: 2 Kunai"
            labels, text = (*labels, prefix), suffix.strip()
        pile, source = self._resolve_labels(labels)
        if pile == MAYBE:
            self._add_note(line, f'"{text[:80]}" is not in the deck')
        elif self._is_preamble and not (line.is_record or labels or line.copies) and self._is_title(line, text):
            self._deck.title = self._deck.title or text
            self._doubtful_title = None if _TITLE_WORD.search(text) else line
            self._add_note(line, f'"{text[:80]}" is taken as a title')
        else:
            self._is_preamble = False
            for reference in parse_references(text, self._names, has_count_column=line.copies is not None):
                self._add_reference(line, reference, pile, source)

    def _resolve_labels(self, labels: tuple[str, ...]) -> tuple[int, str]:
        """Return the pile that `labels` select, and the label or sheet name that was not understood, if any."""
        piles = [pile for label in labels if (pile := get_pile(label[:MAX_LINE_LENGTH])) is not None]
        unknown = [label[:40] for label in labels if not parse_heading(label[:MAX_LINE_LENGTH])]
        if len({*piles} - {MAIN_DECK}) > 1 or any(re.search("side|reinforc|maybe", label, re.I) for label in unknown):
            raise ListSyntaxError(f'the pile "{" / ".join(labels)[:60]}" is not {_PILE_NAMES}')
        if piles:
            return max(piles), ""
        if unknown:
            self._deck.title = self._deck.title or unknown[0]
        return self._pile, unknown[-1] if unknown else self._sheet_name

    def _validate_sources(self) -> None:
        """An unknown label is the deck's title only if the whole main deck is under it."""
        if len(self._lines_by_source) > 1:
            for source, line in self._lines_by_source.items():
                if source:
                    self._add_error(line, f'the pile or sheet "{source}" is not {_PILE_NAMES}')

    def _is_title(self, line: Line, text: str) -> bool:
        reference = parse_references(DATE_PATTERN.sub("", text), self._names)[0]
        name = reference.name
        if reference.card_id or line.ordinal or self._names.find_qualified(name) or find_rejected_id(name, self._names):
            return False
        if PILE_WORD.match(text) or re.search(r"(side|maybe) ?(board|deck)", text, re.I):
            raise ListSyntaxError(f'"{text[:80]}" could be a title or a heading; a heading is {_PILE_NAMES}')
        if re.search(r"deck|\bcards?\b", name, re.I):
            return True
        if reference.copies is not None and re.search(r"^\W*x?\d|x ?\d+$", text, re.I) and not text[:4].isdigit():
            return False
        return not (self._names.split_qualifier(name)[0] or self._names.find_similar(name, TYPO_SIMILARITY))

    def _add_reference(self, line: Line, reference: CardReference, pile: int, source: str) -> None:
        title, self._doubtful_title = self._doubtful_title, None
        if title and title.number + 1 == line.number and reference.copies is None and not line.is_record:
            self._add_error(title, f'no card is named "{title.text}". Start a title with "Deck:"')
        candidates, remark = resolve_reference(reference, self._names)
        copies_by_pile = _count_copies(line, reference, pile)
        if not copies_by_pile:
            self._add_note(line, f"no copies of {candidates[0].name}")
            return
        card = self._choose_card(reference, candidates)
        if PILE_WORD.search(remark) or get_pile(remark) is not None or re.search(r"(?<![\w])x?\d\d?x?\b", remark):
            raise ListSyntaxError(f'"{remark}" after {card.name} could be a pile or a number of copies')
        name_key, text_key = make_key(card.name), make_key(reference.name)
        if remark or (reference.card_id and text_key not in name_key and not text_key.startswith(name_key)):
            self._add_note(line, f'"{reference.name}" is read by its number, as {card.name}')
        for target_pile, copies in copies_by_pile.items():
            cards = self._deck.piles[target_pile]
            cards[card.id] = cards.get(card.id, 0) + copies
            self._deck.line_numbers.setdefault((target_pile, card.id), []).append(line.number)
            self._section_count += copies
            if target_pile == MAIN_DECK or source:
                self._lines_by_source.setdefault(source, line)

    def _choose_card(self, reference: CardReference, candidates: list[CardDefinition]) -> CardDefinition:
        candidates = [card for card in candidates if card.kind == self._kind] or candidates
        rejected_id = None if reference.card_id else find_rejected_id(reference.name, self._names)
        if len(candidates) > 1 or rejected_id:
            choices = format_candidates(candidates) + (f", {rejected_id} (left out)" if rejected_id else "")
            raise ListSyntaxError(f'"{reference.name}" is ambiguous; add the number of one of {choices}')
        return candidates[0]


def _count_copies(line: Line, reference: CardReference, default_pile: int) -> dict[int, int]:
    """Combine the line's count with its pile columns, and return the non-zero count of each pile."""
    stated_count = parse_count(line.copies) if line.copies else reference.copies
    counts: dict[int, int] = {}
    marked_piles = []
    column_piles = [get_pile(cell.heading) or MAIN_DECK for cell in line.section_cells]
    for pile, (_, value) in zip(column_piles, line.section_cells, strict=True):
        if (named_pile := get_pile(value[:MAX_LINE_LENGTH])) is not None:
            marked_piles.append(named_pile)
        elif (is_marked := parse_boolean(value)) is None:
            counts[pile] = counts.get(pile, 0) + parse_count(value)
        elif is_marked:
            marked_piles.append(pile)
    if len(marked_piles) > 1 or (marked_piles and any(counts.values())):
        raise ListSyntaxError("the row is marked for several piles; give a number of copies for each")
    if MAIN_DECK in column_piles and not marked_piles:
        total = sum(counts.values())
        if not counts or stated_count not in (None, total):
            raise ListSyntaxError(f"the pile columns add up to {total}, not {stated_count or 'at least 1'}")
    elif stated_count is not None or not any(counts.values()):
        pile = marked_piles[0] if marked_piles else default_pile
        if counts.get(pile):
            raise ListSyntaxError("the row gives two numbers of copies for one pile")
        is_missing = stated_count is None and line.copies is not None
        counts[pile] = parse_count("") if is_missing else 1 if stated_count is None else stated_count
    return {pile: count for pile, count in counts.items() if count and pile != MAYBE}


def read_deck(path: Path, library: Library, names: NameIndex | None = None) -> DeckList:
    """Parse the deck list at `path`. Pass one `names` index to every call that shares `library`."""
    line_label, lines = read_lines(path, _SCHEMA)
    deck = _DeckParser(names or NameIndex(library), line_label).parse_lines(strip_ordinals(lines))
    if not deck.line_numbers and not deck.parse_errors:
        raise InputError(f'{path} lists no cards. A deck list has lines such as "3 Naruto Uzumaki (N-001)".')
    return deck


def load_starter_decks(rules_name: str) -> list[DeckList]:
    """Return the two built-in decks of the size that the rule set requires."""
    names = NameIndex(load_library())
    paths = sorted((CARDS_DIRECTORY / "decks").glob(f"*-{Rules(rules_name).deck_size}.txt"))
    return [_DeckParser(names, "line").parse_lines(list(split_text_lines(path.read_text("utf-8")))) for path in paths]
