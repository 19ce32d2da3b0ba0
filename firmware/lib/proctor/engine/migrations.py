"""Upgrades the stored changes of a game that began under version 1 of the opcodes.

Such a game may continue with entries of the current version, so every migration leaves current data unchanged.
"""

import json

from . import opcodes as op
from .effects.interpreter import hash_steps
from .model.abilities import Pick, Scope
from .model.changes import ADD_MODIFIER, FIELD_KINDS, REMOVE_MODIFIER
from .model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, Prompt
from .model.state import State
from .rules.chain import MASTERY_STEPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .model.abilities import Code, Data

# Version 1 tasks whose arguments are unchanged.
_TASK_NAMES = {
    "draw step": "draw step",
    "phase": "phase",
    "next turn": "next turn",
    "resolve": "resolve",
    "put away": "finish link",
    "offer mastery": "offer mastery",
    "by hand": "manual text",
    "moment": "event",
    "settle": "settle",
    "strike": "outcomes",
    "wound": "damage",
    "go home": "end battle",
    "trigger": "trigger",
    "run": "run",
}


def migrate_changes(state: State, data: list[Data]) -> list[Data]:
    """Upgrade freshly parsed changes in place, and return them. `state` supplies the cards that they refer to."""
    for change in data:
        kind = change[0]
        if kind == FIELD_KINDS["tasks"]:
            change[2:] = [[_migrate_task(state, task) for task in tasks] for tasks in change[2:]]
        elif kind == FIELD_KINDS["prompt"]:
            change[2:] = [_migrate_prompt(state, prompt) for prompt in change[2:]]
        elif kind in (ADD_MODIFIER, REMOVE_MODIFIER):
            modifier = change[2]
            subject_id, key, value, _, _ = modifier
            if key == op.MOD_USED:
                modifier[2] = _migrate_steps_hash(state, subject_id, value)
            elif key == op.MOD_ABILITY:
                modifier[2] = _migrate_code(state, subject_id, value)
    return data


def _migrate_steps_hash(state: State, entity_id: int, steps_hash: int) -> int:
    """Version 1 hashed an activated ability with all but its first step packed."""
    is_known = len(state.players) < entity_id < len(state.entities)
    for ability in state.get_card(entity_id).card.get_abilities(op.ABILITY_ACTIVATED) if is_known else ():
        packed = ["packed", json.dumps(ability.body[1:], separators=(",", ":"))]
        if len(ability.body) > 1 and hash_steps(ability.body[:1] + [packed]) == steps_hash:
            return hash_steps(ability.body)
    return steps_hash


def _migrate_code(state: State, source_id: int, code: Code) -> Code:
    """Version 1 could end a list of steps with ["packed", the other steps as JSON]."""
    if not isinstance(code, list) or not code:
        return code
    if code[0] == op.OP_SPEND and len(code) == 2 and isinstance(code[1], int):
        return [op.OP_SPEND, _migrate_steps_hash(state, source_id, code[1])]
    if code[0] == op.OP_PICK and len(code) == 6:  # the earliest version 1 games have no `noun`
        code = code[:5] + ["card"] + code[5:]
    last = code[-1]
    if isinstance(last, list) and len(last) == 2 and last[0] == "packed" and isinstance(last[1], str):
        code = code[:-1] + json.loads(last[1])
    return [_migrate_code(state, source_id, operand) for operand in code]


def _migrate_task(state: State, task: Data) -> Data:
    name, arguments = task[0], task[1:]
    if not isinstance(name, str):
        return task
    if name == "ask again":
        return [op.VERSION, "restore prompt", _migrate_prompt(state, arguments[0])]
    if name in _TASK_NAMES:
        if name in ("trigger", "run"):
            arguments[0] = _migrate_code(state, arguments[1][op.VAR_THIS][0], arguments[0])
        return [op.VERSION, _TASK_NAMES[name]] + arguments
    # The continuation of a prompt, with its answer appended.
    prompt, answer = Prompt(CHOOSE_CARDS, 0, "", 0), arguments[-1]
    _attach_continuation(state, prompt, task[:-1])
    if prompt.branches and prompt.scope:
        return [op.VERSION, "run", prompt.branches[answer] + prompt.steps, prompt.scope.to_data()]
    return [op.VERSION, "cards chosen", prompt.to_data(), answer]


def _migrate_prompt(state: State, data: Data) -> Data:
    if not isinstance(data, dict):
        return data
    prompt = Prompt(data["kind"], data["seat"], data["prompt"], data["card"])
    prompt.has_default = "default" in data
    prompt.requires_pass = bool(data.get("must"))
    prompt.is_secret = bool(data.get("secret"))
    if prompt.kind == CHOOSE_OPTION:
        prompt.labels = data["options"]
    elif prompt.kind == CHOOSE_CARDS:
        prompt.option_ids, prompt.min_count, prompt.max_count = data.get("options", ()), data["least"], data["most"]
    if "then" in data:
        _attach_continuation(state, prompt, data["then"])
    return prompt.to_data()


def _attach_continuation(state: State, prompt: Prompt, task: Data) -> None:
    if task[0] == "mastery":
        _, jutsu_id = task
        variables = {op.VAR_THIS: [prompt.source_id or jutsu_id], op.VAR_IT: [jutsu_id]}
        prompt.steps, prompt.scope = MASTERY_STEPS, Scope(prompt.seat, variables)
        return
    prompt.scope = Scope.from_data(task[-1])
    task = _migrate_code(state, prompt.scope.source_id, task)
    if task[0] == "decided":
        _, prompt.branches, prompt.steps, _ = task
    else:
        _, step, placeholder_id, prompt.steps, _ = task
        prompt.pick = Pick(step)
        if placeholder_id:
            placeholder = state.get_card(placeholder_id)
            prompt.pile = placeholder.seat, placeholder.zone
