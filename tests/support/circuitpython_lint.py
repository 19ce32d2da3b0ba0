"""Finds code that CPython accepts but CircuitPython lacks or runs differently.

A line whose result is independent of iteration order declares that with the comment `# any order`.
"""

import ast
import builtins
import re

from proctor_host.device.source_stripper import strip_source

BOARD_MODULES = {
    *("array", "binascii", "bisect", "collections", "errno", "json", "math", "micropython", "re", "struct", "zlib"),
    *("gc", "hashlib", "io", "os", "random", "sys", "time", "traceback"),
    *("analogio", "board", "busio", "digitalio", "displayio", "fontio", "fourwire", "keypad", "memorymap"),
    *("microcontroller", "pwmio", "storage", "supervisor", "terminalio", "usb_cdc", "usb_hid", "usb_midi"),
    *("vectorio", "watchdog", "adafruit_bus_device", "adafruit_pn532", "adafruit_st7789", "adafruit_ticks"),
    "proctor",
}
MISSING_MEMBERS = {
    *("os.path", "os.replace", "os.makedirs", "os.fsync", "os.environ", "struct.Struct", "struct.error"),
    *("random.shuffle", "random.sample", "random.Random", "collections.defaultdict", "collections.Counter"),
    *("json.JSONDecodeError", "zlib.compress", "zlib.crc32", "zlib.error", "re.fullmatch", "re.findall"),
    *("re.escape", "sys.exc_info", "sys.print_exception"),
}
MISSING_METHODS = {
    *("ljust", "rjust", "zfill", "title", "capitalize", "removeprefix", "removesuffix", "casefold", "swapcase"),
    *("expandtabs", "translate", "isalnum", "isascii", "isdecimal", "isnumeric", "isprintable", "isidentifier"),
    *("_replace", "_make", "hexdigest", "bit_count", "fullmatch", "findall", "finditer", "with_traceback"),
}
BOARD_ERROR_PREFIXES = (
    "Arithmetic Assertion Attribute BrokenPipe Connection EOF Import Indentation Index Key Lookup Memory Name "
    "NotImplemented OS Overflow Runtime Syntax Timeout Type Unicode Value ZeroDivision"
)
MISSING_BUILTINS = {"aiter", "anext", "ascii", "breakpoint", "vars", "exit", "quit"} | (
    {name for name in vars(builtins) if name.endswith(("Error", "Warning", "Group"))}
    - {prefix + "Error" for prefix in BOARD_ERROR_PREFIXES.split()}
)
ORDER_INDEPENDENT_FUNCTIONS = {"sorted", "sum", "min", "max", "any", "all", "set", "dict", "len"}
ENGINE_DIRECTORY = "lib/proctor/engine/"
MAX_MODULE_BYTES = 16_000  # after stripping; compiling a module takes several times its size in heap


def find_violations(source: str, relative_path: str) -> list[str]:
    """Return a "path:line: message" for each violation. `relative_path` is relative to firmware/."""
    tree = ast.parse(source)
    lines = source.splitlines()
    for parent in ast.walk(tree):
        for child in ast.iter_child_nodes(parent):
            child.parent = parent
    violations = []
    if (size := len(strip_source(source.encode()))) > MAX_MODULE_BYTES:
        violations.append((1, f"the stripped size, {size} bytes, exceeds the limit of {MAX_MODULE_BYTES}"))
    for node in _walk_executed_nodes(tree):
        messages = [*_check_availability(node), *_check_semantics(node), *_check_imports(node)]
        if relative_path.startswith(ENGINE_DIRECTORY):
            messages += _check_builtin_io(node)
        if "# any order" not in lines[getattr(node, "lineno", 1) - 1]:
            messages += _check_ordering(node)
        violations += [(node.lineno, message) for message in messages]
    return [f"{relative_path}:{line_number}: {message}" for line_number, message in sorted(violations)]


def _walk_executed_nodes(node):
    """Yield every node except annotations, docstrings and the bodies of `if TYPE_CHECKING` blocks."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield node
    for field, value in ast.iter_fields(node):
        is_typing_only = field == "body" and isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
        if field not in ("annotation", "returns") and not is_typing_only:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _walk_executed_nodes(child)


def _get_called_name(node):
    if isinstance(node, ast.Call):
        return node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")
    return ""


def _check_availability(node):
    match node:
        case ast.Match() | ast.TryStar():
            yield "CircuitPython lacks `match` and `except*`"
        case ast.List(ctx=ast.Load()) | ast.Tuple(ctx=ast.Load()) | ast.Set():
            if any(isinstance(item, ast.Starred) for item in node.elts):
                yield "CircuitPython lacks `*` in a list, tuple or set"
        case ast.Dict(keys=keys) if None in keys:
            yield "CircuitPython lacks `**` in a dict"
        case ast.FunctionDef(args=parameters) | ast.Lambda(args=parameters) if parameters.posonlyargs:
            yield "CircuitPython lacks `/` in parameters"
        case ast.Slice(step=step) if step:
            yield "CircuitPython lacks stepped slices of str, bytes and tuple"
        case ast.Name(id=name, ctx=ast.Load()) if name in MISSING_BUILTINS:
            yield f"CircuitPython lacks {name}"
        case ast.Attribute() if ast.unparse(node) in MISSING_MEMBERS:
            yield f"CircuitPython lacks {ast.unparse(node)}"
        case ast.Call(func=ast.Attribute(attr=name, value=receiver)):
            if name in MISSING_METHODS and ast.unparse(receiver) != "self":
                yield f"CircuitPython lacks .{name}()"
        case ast.Call(func=ast.Name(id="next"), args=[_, _]):
            yield "CircuitPython lacks next() with a default"
        case ast.Call(func=ast.Name(id="zip"), keywords=[_]):
            yield "CircuitPython lacks zip(strict=)"


def _check_semantics(node):
    match node:
        case ast.Name(id="__slots__"):
            yield "CircuitPython ignores __slots__"
        case ast.Attribute(value=ast.Name(id="time"), attr="monotonic"):
            yield "CircuitPython's floats lose precision in time.monotonic(); use adafruit_ticks"
        case ast.Call(func=ast.Attribute(attr="insert"), args=[index, _]) if _is_boolean(index):
            yield "CircuitPython's list.insert misreads a bool as its index"
        case ast.Constant(value=str(text)) if not text.isascii():
            yield "CircuitPython's font and lower() support only ASCII"
        case ast.Call(func=ast.Attribute(value=ast.Name(id="re")), args=[ast.Constant(value=pattern), *_]):
            if re.search(r"\{\d*,?\d*\}", str(pattern)):
                yield "CircuitPython's re lacks {n}"


def _is_boolean(node):
    """Recognise a comparison, a logical operation, or a name with a predicate's prefix."""
    if isinstance(node, ast.Compare | ast.BoolOp) or isinstance(getattr(node, "op", None), ast.Not):
        return True
    name = _get_called_name(node) or getattr(node, "attr", "") or getattr(node, "id", "")
    return name == "bool" or name.lstrip("_").startswith(("is_", "has_"))


def _check_ordering(node):
    called_name = _get_called_name(node)
    if called_name in ("sort", "sorted"):
        key = next((keyword.value for keyword in node.keywords if keyword.arg == "key"), None)
        if key and not isinstance(getattr(key, "body", None), ast.Tuple):
            yield "CircuitPython's sort is unstable; make the key a tuple that breaks every tie"
    is_dict_view = (
        called_name in ("items", "keys", "values")
        and not node.args
        and isinstance(node.func, ast.Attribute)
        and ast.unparse(node.func.value) != "self"
    )
    if called_name == "popitem" or (is_dict_view and _depends_on_order(node.parent)):
        yield "CircuitPython's dicts are unordered; sort first"


def _depends_on_order(consumer):
    match consumer:
        case ast.comprehension(parent=ast.ListComp() | ast.GeneratorExp() as expression):
            return _get_called_name(expression.parent) not in ORDER_INDEPENDENT_FUNCTIONS
        case ast.For():
            return any(
                isinstance(node, ast.Yield | ast.Return | ast.Break) or _get_called_name(node) in ("append", "extend")
                for node in ast.walk(consumer)
            )
    return isinstance(consumer, ast.Call) and _get_called_name(consumer) not in ORDER_INDEPENDENT_FUNCTIONS


def _list_absolute_imports(node):
    match node:
        case ast.Import(names=aliases):
            return [alias.name for alias in aliases]
        case ast.ImportFrom(module=module, names=aliases, level=0):
            return [f"{module}.{alias.name}" for alias in aliases]
    return []


def _check_imports(node):
    for imported_name in _list_absolute_imports(node):
        if imported_name.partition(".")[0] not in BOARD_MODULES or imported_name in MISSING_MEMBERS:
            yield f"CircuitPython lacks {imported_name}"


def _check_builtin_io(node):
    """import-linter rejects the engine's imports of I/O modules, but built-in functions need no import."""
    if isinstance(node, ast.Name) and node.id in ("open", "print", "input"):
        yield f"the engine may not do I/O with {node.id}"
