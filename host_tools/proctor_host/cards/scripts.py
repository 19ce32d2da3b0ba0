"""A card's effect script: supplied by its file, or translated from its printed text."""

from typing import NamedTuple

from proctor.engine.model.cards import NINJA, Card
from proctor_host import scripting
from proctor_host.scripting.keywords import add_keyword_lines

from .definition import CardDefinition, InvalidCardError
from .normalization import fold_to_ascii
from .values import strip_keywords

MANUAL_SCRIPT = "manual"


class CompiledScript(NamedTuple):
    source: str
    code: str
    is_manual: bool  # some text is left to the players
    # The remaining fields are set only by translation.
    manual_clauses: tuple[str, ...] = ()
    unparsed_phrases: tuple[str, ...] = ()
    constraint_count: int = 0  # Requirements and Target lines
    enforced_constraint_count: int = 0


def build_script(definition: CardDefinition, card: Card) -> CompiledScript:
    if definition.script or not definition.text:
        source = definition.script or (MANUAL_SCRIPT if definition.text is None else "")
        return compile_script(add_keyword_lines(source, card.keywords))
    lines = [clause for line in fold_to_ascii(definition.text).splitlines() if (clause := strip_keywords(line))]
    if not lines and card.kind != NINJA:
        return compile_script(MANUAL_SCRIPT)  # every such card has an effect, so its text is missing

    from proctor_host.scripting import english  # slow to import, and the built-in cards do not need it

    source, applied, manual, unparsed_phrases = english.translate(card, lines)
    enforced_count, manual_count = (sum(part.kind != "effect" for part in parts) for parts in (applied, manual))
    return compile_script(add_keyword_lines(source, card.keywords))._replace(
        manual_clauses=tuple(part.text for part in manual),
        unparsed_phrases=unparsed_phrases,
        constraint_count=enforced_count + manual_count,
        enforced_constraint_count=enforced_count,
    )


def compile_script(source: str) -> CompiledScript:
    """Raise InvalidCardError if `source` is not a valid effect script."""
    try:
        return CompiledScript(source, *scripting.compile_script(source))
    except scripting.ScriptError as error:
        raise InvalidCardError(str(error)) from None


def describe_script(source: str) -> str:
    return fold_to_ascii("\n".join(scripting.describe_script(source)))
