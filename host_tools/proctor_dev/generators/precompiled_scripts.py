"""Regenerates proctor_host/scripting/precompiled.json. Run it after changing a built-in script or the compiler."""

from proctor_host.cards.library import load_library
from proctor_host.scripting.pipeline import process_script
from proctor_host.scripting.precompiled import ProcessedScript, save_precompiled

# The scripts of cards without text, and of cards whose text is unknown.
DEFAULT_SCRIPTS = ("", "manual")


def process_builtin_scripts() -> dict[str, ProcessedScript]:
    scripts = {*DEFAULT_SCRIPTS, *(card.script or "" for card in load_library())}
    return {script: process_script(script) for script in scripts}


if __name__ == "__main__":
    save_precompiled(process_builtin_scripts())
