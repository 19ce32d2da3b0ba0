"""Compiles lines, abilities and steps, which nest in each other."""

from collections.abc import Iterable
from typing import assert_never

from proctor.engine import opcodes as op
from proctor.engine.model.entities import ZONE_NAMES

from .. import ast, vocabulary
from ..code import Code, CompiledAbility, CompiledModifier, Instructions
from ..describer.phrases import capitalize_first
from ..describer.statements import describe_block, describe_step, pack_cost
from ..errors import ScriptError
from .expressions import (
    compile_condition,
    compile_players,
    compile_selector,
    compile_value,
    compile_variable_test,
    join_operands,
)
from .modifiers import compile_modifier
from .selections import MAX_PROMPT_LENGTH, NO_PURPOSE, compile_choice, compile_quantity, compile_selection


def compile_line(node: ast.Line) -> tuple[CompiledAbility, ...]:
    match node:
        case ast.FlaggedAbility(flags, ability):
            bits = sum({vocabulary.FLAGS[flag].code for flag in flags})
            abilities = tuple(compiled._replace(flags=bits) for compiled in _compile_ability(ability))
            acts_outside_play = bits & op.FLAG_ANYWHERE and not _modifies_own_card(ability)
            return (*abilities, CompiledAbility(op.ABILITY_OUTSIDE)) if acts_outside_play else abilities
        case ast.Sacrifice(count, cards):
            return (CompiledAbility(op.ABILITY_SACRIFICE, subject=compile_selector(cards), body=compile_value(count)),)
        case ast.Resolution(steps):
            return (CompiledAbility(op.ABILITY_RESOLVE, body=_compile_steps(steps)),)
        case ast.Requirement(condition):
            return (CompiledAbility(op.ABILITY_REQUIREMENT, condition=compile_condition(condition)),)
        case ast.PaymentRestriction(cards):
            return (CompiledAbility(op.ABILITY_PAYMENT, subject=compile_variable_test(cards, op.VAR_IT)),)
        case ast.TargetDeclaration(target):
            return (_compile_target(target),)
        case ast.ManualMarker():
            return ()
    return _compile_ability(node)


def _modifies_own_card(node: ast.Ability) -> bool:
    subject = node.subject if isinstance(node, ast.StaticAbility) else None
    return isinstance(subject, ast.Selector) and ast.KeywordFilter("this") in subject.filters


def _compile_zone_test(variable: str, zones: tuple[str, ...] | None) -> Code:
    indices = [ZONE_NAMES.index(vocabulary.ZONES[zone].code) for zone in zones or ()]
    return join_operands(op.EXPR_OR, [(op.EXPR_EQ, variable, index) for index in indices]) if indices else None


def _compile_event_subject(cards: ast.Selector) -> Code:
    """The engine has a fast path for a card's own events."""
    return op.VAR_THIS if compile_selector(cards) == op.VAR_THIS else compile_variable_test(cards, op.VAR_IT)


def _compile_target(node: ast.AllCards | ast.ChosenCards | ast.TeamTarget) -> CompiledAbility:
    count: Code
    match node:
        case ast.AllCards(cards):
            count = op.TARGET_ALL
        case ast.TeamTarget(cards):
            count = op.TARGET_TEAM
        case ast.ChosenCards(quantity, cards):
            count = compile_quantity(quantity)
    return CompiledAbility(op.ABILITY_TARGET, subject=compile_selector(cards), body=count)


def _join_conditions(*conditions: Code) -> Code:
    """Return the conjunction of the `conditions` that are not None."""
    return join_operands(op.EXPR_AND, [condition for condition in conditions if condition is not None] or [1])


def _compile_ability(node: ast.Ability) -> tuple[CompiledAbility, ...]:
    condition = compile_condition(node.condition) if node.condition else None
    match node:
        case ast.CardTrigger(cards, events, cause, timing, _, steps):
            subject = _compile_event_subject(cards)
            cause_test = compile_variable_test(cause, op.VAR_CAUSE) if cause else None
            timing_test = vocabulary.TIMINGS[timing].code if timing else None
            body = _compile_steps(steps)
            return tuple(
                CompiledAbility(
                    event.key,
                    0,
                    subject,
                    _join_conditions(event.condition, cause_test, timing_test, condition),
                    body,
                )
                for event in (vocabulary.EVENTS[name] for name in events)
            )
        case ast.MoveTrigger(cards, origins, destinations, cause, _, steps):
            condition = _join_conditions(
                _compile_zone_test(op.VAR_ORIGIN, origins),
                _compile_zone_test(op.VAR_DESTINATION, destinations),
                compile_variable_test(cause, op.VAR_CAUSE) if cause else None,
                condition,
            )
            return (
                CompiledAbility(op.EVENT_MOVED, 0, _compile_event_subject(cards), condition, _compile_steps(steps)),
            )
        case ast.GameTrigger(name, _, steps):
            event = vocabulary.GAME_EVENTS[name]
            key = event.key
            return (CompiledAbility(key, 0, event.players, _join_conditions(condition), _compile_steps(steps)),)
        case ast.ActivatedAbility(phases, _, steps):
            windows = tuple(vocabulary.PHASES[phase].code for phase in phases)
            return (
                CompiledAbility(op.ABILITY_ACTIVATED, 0, windows, _join_conditions(condition), _compile_steps(steps)),
            )
        case ast.StaticAbility(_, affected, modifiers):
            subject = compile_selector(affected) if isinstance(affected, ast.Selector) else compile_players(affected)
            return tuple(
                CompiledAbility(
                    modifier.key, 0, subject, _join_conditions(modifier.condition, condition), modifier.value
                )
                for modifier in map(compile_modifier, modifiers)
            )
    assert_never(node)


def _compile_steps(steps: ast.Steps | None) -> Instructions:
    return tuple(instruction for step in steps or () for instruction in _compile_step(step))


def _compile_card_operation(opcode: str, selection: ast.Selection, *operands: Code) -> Instructions:
    purpose = NO_PURPOSE if opcode in (op.OP_REMOVE_COIN, op.OP_CHANGE_COINS, op.OP_GRANT, op.OP_GAIN_TEXT) else opcode
    setup, selector = compile_selection(selection, str(operands[0]) if opcode == op.OP_MOVE else purpose)
    return *setup, (opcode, selector, *operands)


def _compile_modification(
    subject: ast.Selection | ast.Players, modifiers: Iterable[CompiledModifier], duration: str
) -> Instructions:
    """A conditional modifier is evaluated each time that it matters, so it is granted as a static ability."""
    instructions, selector = compile_selection(subject)
    for key, value, condition in modifiers:
        if condition:
            ability = CompiledAbility(key, 0, op.VAR_HOLDER, condition, value)
            instructions += ((op.OP_GRANT, selector, (ability,), duration, 0),)
        else:
            instructions += ((op.OP_MODIFY, selector, key, value, duration),)
    return instructions


def _compile_duration(duration: str | None) -> str:
    return vocabulary.DURATIONS[duration or vocabulary.DEFAULT_DURATION].code


def _format_optional_prompt(steps: ast.Steps) -> str:
    description = describe_block(steps).strip("()").replace('"', "")
    return f"{capitalize_first(description)}?" if 0 < len(description) < MAX_PROMPT_LENGTH else "Use its effect?"


def _compile_step(node: ast.Step) -> Instructions:
    match node:
        case ast.FixedStep(operation):
            return (vocabulary.FIXED_OPERATIONS[operation].code,)
        case ast.ValueStep(operation, value):
            return ((vocabulary.VALUE_OPERATIONS[operation].code, compile_value(value)),)
        case ast.CardStep(operation, selection):
            entry = vocabulary.CARD_OPERATIONS[operation]
            return _compile_card_operation(entry.opcode, selection, *entry.operands)
        case ast.MoveMarker(amount):
            return ((op.OP_MARKER, compile_value(amount)),)
        case ast.ChooseCards(selection):
            return compile_choice(selection)
        case ast.MoveCards(selection, destination):
            return _compile_card_operation(op.OP_MOVE, selection, vocabulary.DESTINATIONS[destination].code)
        case ast.DealDamage(amount, selection):
            return _compile_card_operation(op.OP_DAMAGE, selection, compile_value(amount))
        case ast.PlaceNinja(selection, position, placement, team_member):
            operands = vocabulary.POSITIONS[position].code, compile_selector(team_member)
            return _compile_card_operation(vocabulary.PLACEMENTS[placement].code, selection, *operands)
        case ast.AddNamedCoin(name, selection):
            coin = CompiledModifier(op.MOD_COIN, (op.EXPR_WORD, name))
            return _compile_modification(selection, [coin], op.DURATION_IN_PLAY)
        case ast.AddPowerCoin(combat, support, selection):
            return _compile_modification(selection, [compile_modifier(ast.AddPower(combat, support))], op.DURATION_COIN)
        case ast.RemoveCoin(name, selection):
            return _compile_card_operation(op.OP_REMOVE_COIN, selection, name)
        case ast.ChangeCoins(change, count, name, selection):
            difference = compile_value(ast.Signed(vocabulary.COIN_CHANGES[change].code, count))
            return _compile_card_operation(op.OP_CHANGE_COINS, selection, name or "", difference)
        case ast.RevealCards(count, deck):
            selector, description = vocabulary.DECKS[deck]
            pick = op.OP_PICK, selector, *compile_quantity(ast.Exactly(count)), op.PICK_REVEAL, description, NO_PURPOSE
            return pick, (op.OP_SAVE, op.VAR_CHOSEN, op.VAR_REVEALED)
        case ast.SaveCards(selection):
            setup, selector = compile_selection(selection)
            return *setup, (op.OP_SAVE, selector, op.VAR_SAVED)
        case ast.PayChakra(terms, steps):
            return ((op.OP_PAY_CHAKRA, pack_cost(terms), _compile_steps(steps)),)
        case ast.Repeat(count, steps):
            return ((op.OP_REPEAT, compile_value(count), _compile_steps(steps)),)
        case ast.GainText(selection, original, duration):
            source = compile_selector(original)
            return _compile_card_operation(op.OP_GAIN_TEXT, selection, source, _compile_duration(duration))
        case ast.DelayedAbility(ability):
            if not isinstance(ability, ast.CardTrigger | ast.MoveTrigger | ast.GameTrigger):
                raise ScriptError("`later` takes a line that starts with `when`")
            delayed = tuple(compiled._replace(flags=op.FLAG_DELAYED) for compiled in _compile_ability(ability))
            return ((op.OP_GRANT, op.SELECT_YOU, delayed, op.DURATION_IN_PLAY, 0),)
        case ast.SetVariable(value):
            return ((op.OP_SET, op.VAR_X, compile_value(value)),)
        case ast.Say(text):
            return ((op.OP_SAY, text),)
        case ast.RevealTop(instruction, count):
            canonical = ast.RevealTop(instruction, ast.Number(str(int(count.digits))))
            return ((op.OP_SAY, capitalize_first(describe_step(canonical))),)
        case ast.IfStep(condition, steps, else_steps):
            return ((op.OP_IF, compile_condition(condition), _compile_steps(steps), _compile_steps(else_steps)),)
        case ast.FlipCoin(steps, else_steps):
            return ((op.OP_FLIP, _compile_steps(steps), _compile_steps(else_steps)),)
        # The last operand of OP_MAY is 1 if once-a-turn limits apply to it.
        case ast.OptionalStep(steps, else_steps):
            return ((op.OP_MAY, _format_optional_prompt(steps), _compile_steps(steps), _compile_steps(else_steps), 1),)
        case ast.Ask(question, steps, else_steps):
            return ((op.OP_MAY, question, _compile_steps(steps), _compile_steps(else_steps), 0),)
        case ast.UnlessPaid(cost, steps):
            prompt = f"Stop it: {describe_block(cost)[:MAX_PROMPT_LENGTH]}?"
            unpaid = ((op.OP_AS, op.SELECT_OPPONENT, _compile_steps(steps)),)  # the opponent's opponent
            return ((op.OP_AS, op.SELECT_OPPONENT, ((op.OP_MAY, prompt, _compile_steps(cost), unpaid, 0),)),)
        case ast.ChooseOption(options):
            return ((op.OP_OPTION, *((option.label, _compile_steps(option.steps)) for option in options)),)
        case ast.PayCost(cards, steps):
            return ((op.OP_PAY, compile_selector(cards), _compile_steps(steps)),)
        case ast.ForEach(cards, steps):
            return ((op.OP_EACH, compile_selector(cards), _compile_steps(steps)),)
        case ast.AsPlayer(players, steps):
            return ((op.OP_AS, compile_players(players), _compile_steps(steps)),)
        case ast.ApplyModifiers(subject, modifiers, duration):
            return _compile_modification(subject, map(compile_modifier, modifiers), _compile_duration(duration))
        # The last operand of OP_GRANT is 1 if `this` in the ability means the card that receives it.
        case ast.TemporaryAbility(duration, ability):
            return ((op.OP_GRANT, op.SELECT_YOU, _compile_ability(ability), _compile_duration(duration), 0),)
        case ast.GrantAbility(selection, ability, duration):
            return _compile_card_operation(
                op.OP_GRANT, selection, _compile_ability(ability), _compile_duration(duration), 1
            )
    assert_never(node)
