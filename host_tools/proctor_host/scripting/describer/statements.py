"""Describes lines, abilities and steps, which nest in each other."""

import re
from typing import assert_never

from proctor.engine.model.cards import ChakraCost

from .. import ast, vocabulary
from . import phrases
from .expressions import describe_condition, describe_players, describe_selector, describe_value
from .modifiers import describe_modifier
from .selections import describe_selection


def describe_line(node: ast.Line) -> str:
    """Return one sentence."""
    match node:
        case ast.FlaggedAbility(flags, ability):
            text = f"{_describe_ability(ability)} ({'; '.join(vocabulary.FLAGS[flag].description for flag in flags)})"
        case ast.Resolution(steps):
            text = _describe_steps(steps)
        case ast.Requirement(condition):
            text = f"only if {describe_condition(condition)}"
        case ast.PaymentRestriction(cards):
            text = f"paid only with {describe_selector(cards)}"
        case ast.Sacrifice(count, cards):
            text = (
                f"to play it, discard {describe_selection(ast.ChosenCards(ast.Exactly(count), cards))} of yours in play"
            )
        case ast.TargetDeclaration(target):
            text = f"target: {describe_selection(target)}"
        case ast.ManualMarker():
            text = "some text is not applied: use the table tools"
        case _:
            text = _describe_ability(node)
    return re.sub(r",([,;])", r"\1", phrases.capitalize_first(text)).rstrip(",") + "."


def _describe_guard(condition: ast.Condition | None) -> str:
    return f" if {describe_condition(condition)}" if condition else ""


def _describe_ability(node: ast.Ability) -> str:
    match node:
        case ast.CardTrigger(cards, events, cause, timing, condition, steps):
            text = f"when {phrases.format_indefinite(describe_selector(cards))} "
            text += " or ".join(vocabulary.EVENTS[event].description for event in events)
            text += f" by {describe_selector(cause)}" if cause else ""
            text += f" {vocabulary.TIMINGS[timing].description}" if timing else ""
            return f"{text}{_describe_guard(condition)}: {_describe_steps(steps)}"
        case ast.MoveTrigger(cards, origins, destinations, cause, condition, steps):
            text = f"when {phrases.format_indefinite(describe_selector(cards))} moves"
            text += f" from {' or '.join(origins)}" if origins else ""
            text += f" to {' or '.join(destinations)}" if destinations else ""
            text += f" by {describe_selector(cause)}" if cause else ""
            return f"{text}{_describe_guard(condition)}: {_describe_steps(steps)}"
        case ast.GameTrigger(event, condition, steps):
            return f"{vocabulary.GAME_EVENTS[event].description}{_describe_guard(condition)}: {_describe_steps(steps)}"
        case ast.ActivatedAbility(phases, condition, steps):
            text = " or ".join(vocabulary.PHASES[phase].description for phase in phases)
            return f"{text}{_describe_guard(condition)}, you may: {_describe_steps(steps)}"
        case ast.StaticAbility(condition, affected, modifiers):
            subject = describe_selection(ast.AllCards(affected) if isinstance(affected, ast.Selector) else affected)
            text = phrases.format_clause(subject, [*map(describe_modifier, modifiers)])
            return f"while {describe_condition(condition)}: {text}" if condition else text
    assert_never(node)


def _describe_steps(steps: ast.Steps) -> str:
    return ", then ".join(map(describe_step, steps))


def describe_block(steps: ast.Steps) -> str:
    text = _describe_steps(steps)
    return f"({text})" if ", then " in text else text


def _describe_branches(steps: ast.Steps, else_steps: ast.Steps | None) -> str:
    return describe_block(steps) + (f"; otherwise {describe_block(else_steps)}" if else_steps else "")


def _describe_duration(duration: str | None) -> str:
    return vocabulary.DURATIONS[duration or vocabulary.DEFAULT_DURATION].description


def pack_cost(terms: tuple[ast.Number | str, ...]) -> str:
    """Return a Chakra cost in the engine's form, such as "FF1X"."""
    letters = "".join(vocabulary.COST_SYMBOLS[term] for term in terms if isinstance(term, str))
    generic_count = sum(int(term.digits) for term in terms if isinstance(term, ast.Number))
    return f"{letters.replace('X', '')}{generic_count or ''}{'X' * letters.count('X')}"


def describe_step(node: ast.Step) -> str:
    match node:
        case ast.FixedStep(operation):
            return vocabulary.FIXED_OPERATIONS[operation].description
        case ast.ValueStep(operation, value):
            text = describe_value(value)
            return vocabulary.VALUE_OPERATIONS[operation].description.format(text, plural="" if text == "1" else "s")
        case ast.CardStep(operation, selection):
            return vocabulary.CARD_OPERATIONS[operation].description.format(describe_selection(selection))
        case ast.MoveMarker(amount):
            return f"move your Turn Marker by {describe_value(amount)}"
        case ast.ChooseCards(selection):
            return f"choose {describe_selection(selection)}"
        case ast.MoveCards(selection, destination):
            return f"move {describe_selection(selection)} {vocabulary.DESTINATIONS[destination].description}"
        case ast.DealDamage(amount, selection):
            return f"deal {describe_value(amount)} damage to {describe_selection(selection)}"
        case ast.PlaceNinja(selection, position, placement, team_member):
            team = f"{vocabulary.PLACEMENTS[placement].description} {describe_selector(team_member)}"
            return f"put {describe_selection(selection)} {team} as {vocabulary.POSITIONS[position].description}"
        case ast.AddNamedCoin(name, selection):
            return f"put a {name} coin on {describe_selection(selection)}"
        case ast.AddPowerCoin(combat, support, selection):
            return f"put a {describe_value(combat)}/{describe_value(support)} coin on {describe_selection(selection)}"
        case ast.RemoveCoin(name, selection):
            return f"take a {name} coin off {describe_selection(selection)}"
        case ast.ChangeCoins(change, count, name, selection):
            text = describe_value(count)
            coins = " ".join(filter(None, (text, name, "coin" if text == "1" else "coins")))
            return vocabulary.COIN_CHANGES[change].description.format(coins, describe_selection(selection))
        case ast.RevealCards(count, deck):
            return f"reveal {describe_selection(ast.TopCards(count, deck))}"
        case ast.SaveCards(selection):
            return f"note {describe_selection(selection)}"
        case ast.PayChakra(terms, steps):
            return f"pay {ChakraCost(pack_cost(terms)).format_text()} Chakra to {describe_block(steps)}"
        case ast.Repeat(count, steps):
            return f"{describe_value(count)} times, {describe_block(steps)}"
        case ast.GainText(selection, original, duration):
            text = f"{describe_selection(selection)} gains the text of {describe_selector(original)}"
            return f"{text} {_describe_duration(duration)}"
        case ast.DelayedAbility(ability):
            return f"once, {_describe_ability(ability)}"
        case ast.SetVariable(value):
            return f"let X be {describe_value(value)}"
        case ast.Say(text):
            return text[0].lower() + text[1:].rstrip(".")
        case ast.RevealTop(instruction, count):
            return f"{instruction} the top {count.digits} of your deck"
        case ast.IfStep(condition, steps, else_steps):
            return f"if {describe_condition(condition)}, {_describe_branches(steps, else_steps)}"
        case ast.FlipCoin(steps, else_steps):
            return f"flip a coin: on heads {_describe_branches(steps, else_steps)}"
        case ast.OptionalStep(steps, else_steps):
            return f"you may {_describe_branches(steps, else_steps)}"
        case ast.Ask(question, steps, else_steps):
            return f"ask: {question} If so, {_describe_branches(steps, else_steps)}"
        case ast.UnlessPaid(cost, steps):
            payment = phrases.convert_to_third_person(describe_block(cost))
            return f"{describe_block(steps)}, unless the opponent chooses to {payment}"
        case ast.ChooseOption(options):
            return "either " + ", or ".join(describe_block(option.steps) for option in options)
        case ast.PayCost(cards, steps):
            return f"pay for {describe_selector(cards)} to {describe_block(steps)}"
        case ast.ForEach(cards, steps):
            return f"for each of {describe_selector(cards)}, {describe_block(steps)}"
        case ast.AsPlayer(players, steps):
            actor, text = describe_players(players), describe_block(steps)
            return f"for {actor}: {text if actor == 'you' else phrases.convert_to_third_person(text)}"
        case ast.ApplyModifiers(subject, modifiers, duration):
            text = phrases.format_clause(describe_selection(subject), [*map(describe_modifier, modifiers)])
            return f"{text} {_describe_duration(duration)}"
        case ast.TemporaryAbility(duration, ability):
            return f"{_describe_duration(duration)}, {_describe_ability(ability)}"
        case ast.GrantAbility(selection, ability, duration):
            return (
                f'{describe_selection(selection)} gains "{_describe_ability(ability)}" {_describe_duration(duration)}'
            )
    assert_never(node)
