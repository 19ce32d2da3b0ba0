"""The keywords that are implemented as lines of a script. The engine implements the others."""

from proctor.engine.model.cards import list_keywords

KEYWORD_SCRIPTS = {
    "senjutsu": "keyword this pays any symbols for jutsu",
    "revitalize": "keyword valid anywhere this goes to deck bottom instead of discard",
    "desperation": "keyword while count(enemy rewards) >= 5: this gets activations +1",
    "burst": "keyword when this enters: reveal top 1 of my deck, set X to entrance(revealed), this gets +X/+X",
    "flashpoint": (
        "keyword during mission: move this to removed, later (when my turn starts: move this in removed to play)"
    ),
    "inherit": (
        "keyword valid when this would be discarded: move this to removed, 1 my ninja gains text of this for good"
    ),
    "tracking": "keyword when this enters: name a card, you track that name for good",
}


def add_keyword_lines(script: str, keyword_bits: int) -> str:
    """Return `script`, followed by the line of each scripted keyword in `keyword_bits`."""
    lines = [KEYWORD_SCRIPTS[name] for name in list_keywords(keyword_bits) if name in KEYWORD_SCRIPTS]
    return "; ".join(filter(None, [script, *lines]))
