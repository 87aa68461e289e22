"""Applies rootward's plan of probes to a syntax tree. Every node keeps its position."""

from __future__ import annotations

import _ast as ast

from . import probes, versions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

# `compile` accepts only plain constants, so this one is exchanged for the module afterwards.
PLACEHOLDER = "\0rootward probes\0"
LOAD = ast.Load()
# The orders of `Change` and `Template`.
REPLACE, PREPEND, FOLLOW, GUARD = range(4)
HOLE, PROBE, NAME, YOUNG, NOT, OR, AND, IF = range(8)
GATHERERS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
REPEATERS = (ast.For, ast.While, ast.FunctionDef, ast.Lambda, *GATHERERS)
# The field of each kind of node that is given a lean copy.
EVALUATED: dict[type, str] = {
    **dict.fromkeys([ast.Assign, ast.AugAssign, ast.Expr, ast.Return], "value"),
    **dict.fromkeys([ast.If, ast.While], "test"),
    **dict.fromkeys(GATHERERS, "elt"),
    ast.Lambda: "body",
}


def instrument(tree: Any, nodes: list[Any], plan: list[Any]) -> None:
    replacements: dict[Any, Any] = {}
    followers: dict[Any, list[Any]] = {}
    for change, index, field, templates in plan:
        node = nodes[index]
        at = _position(node)
        if change == REPLACE and field:
            # The field is empty, as in a bare `yield`.
            setattr(node, field, _build(templates[0], ast.Constant(None, **at), at))
        elif change == REPLACE:
            wrapper = replacements[node] = _build(templates[0], replacements.get(node, node), at)
            # Some errors are underlined at an operand, such as a loop's iterable.
            wrapper.end_lineno, wrapper.end_col_offset = node.end_lineno, node.end_col_offset
        else:
            added = [_build(template, None, at) for template in templates]
            if change == GUARD and type(node) is ast.Module and node.body:
                # Or else a debugger would visit the first line again on its way out.
                added[-1] = _build(templates[-1], None, _position(node.body[-1]))
            if field == "ifs":
                node.ifs[:0] = added
            elif field == "guard":
                guard = replacements.pop(node.guard, node.guard) or ast.Constant(True, **at)
                node.guard = ast.BoolOp(ast.And(), [*added, guard], **at)
            else:
                _add_statements(change, node, field, [ast.Expr(call, **at) for call in added], followers)
    for node in nodes:
        if type(node) is ast.Call and versions.METHOD_CALLS_START_AT_NAME:
            _start_at_method_name(node)
    _substitute(tree, replacements, followers)
    try:
        _add_lean_copies(nodes)
    except RecursionError:
        # They only save time.
        pass


def hide_probe_results(nodes: list[Any], original: list[Any]) -> None:
    """Interactive code shows the value of each expression statement, unless it is None."""
    for node in set(nodes).difference(original):
        if type(node) is ast.Expr:
            nothing = ast.Constant(None, **_position(node))
            node.value = ast.IfExp(node.value, nothing, nothing, **_position(node))


def _position(node: Any) -> dict[str, Any]:
    while not hasattr(node, "lineno"):
        node = getattr(node, "target", None) or getattr(node, "pattern", None)
        if node is None:
            return {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}
    line, column = node.lineno, node.col_offset
    return {"lineno": line, "col_offset": column, "end_lineno": line, "end_col_offset": column}


def _build(template: tuple[Any, ...], hole: Any, at: dict[str, Any]) -> Any:
    form = template[0]
    if form == HOLE:
        return hole
    if form == NAME:
        return ast.Name(template[1], LOAD, **at)
    if form == YOUNG:
        return ast.Attribute(ast.Constant(PLACEHOLDER, **at), "young", LOAD, **at)
    if form == PROBE:
        probe = ast.Attribute(ast.Constant(PLACEHOLDER, **at), template[1], LOAD, **at)
        rest = [_build(part, hole, at) for part in template[3:]]
        return ast.Call(probe, [ast.Constant(template[2], **at), *rest], [], **at)
    parts = [_build(part, hole, at) for part in template[1:]]
    if form == NOT:
        return ast.UnaryOp(ast.Not(), parts[0], **at)
    if form == IF:
        return ast.IfExp(*parts, **at)
    return ast.BoolOp(ast.Or() if form == OR else ast.And(), parts, **at) if len(parts) > 1 else parts[0]


def _add_statements(change: int, node: Any, field: str, added: list[Any], followers: dict[Any, Any]) -> None:
    if change == FOLLOW:
        followers.setdefault(node, []).extend(added)
        return
    block = getattr(node, field)
    if change == PREPEND:
        block[:0] = added
        return
    # The first probe comes before the `try`, the last is its `finally`, and the rest begin its body.
    head = 0
    while head < len(block) and _must_stay_first(block[head], head):
        head += 1
    at = _position(added[0])
    body = added[1:-1] + block[head:] or [ast.Pass(**at)]
    block[head:] = added[0], ast.Try(body, [], [], [added[-1]], **at)


def _must_stay_first(statement: Any, index: int) -> bool:
    if type(statement) is ast.ImportFrom:
        return statement.module == "__future__"
    is_constant = type(statement) is ast.Expr and type(statement.value) is ast.Constant
    return index == 0 and is_constant


def _start_at_method_name(call: Any) -> None:
    method = call.func
    if type(method) is ast.Attribute and method.end_lineno != call.lineno:
        call.lineno = method.end_lineno
        call.col_offset = max((method.end_col_offset or 0) - len(method.attr), 0)


def _substitute(tree: Any, replacements: dict[Any, Any], followers: dict[Any, list[Any]]) -> None:
    """Each replacement is used once, since it holds the node that it replaces."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        for field in node._fields:
            child = getattr(node, field, None)
            if type(child) is list:
                items = []
                for item in child:
                    items.append(replacements.pop(item, item))
                    items += followers.pop(item, ())
                child[:] = items
                waiting += [item for item in items if isinstance(item, ast.AST)]
            elif isinstance(child, ast.AST):
                if child in replacements:
                    child = replacements.pop(child)
                    setattr(node, field, child)
                waiting.append(child)


def _add_lean_copies(nodes: list[Any]) -> None:
    """Gives each busy expression a copy for an old run, which then asks only once whether it is young."""
    repeats_until = 0
    for node in nodes:
        if type(node) in REPEATERS:
            repeats_until = max(repeats_until, node.end_lineno)
        field = EVALUATED.get(type(node))
        if field and node.lineno <= repeats_until and (full := getattr(node, field)):
            dropped: list[Any] = []
            lean = _lean(full, dropped)
            if len(dropped) > 1:
                at = _position(full)
                setattr(node, field, ast.IfExp(_build((YOUNG,), None, at), full, lean, **at))


def _lean(node: Any, dropped: list[Any]) -> Any:
    if type(node) is list:
        return [_lean(item, dropped) for item in node]
    if not isinstance(node, ast.AST) or not node._fields or type(node) is ast.Constant:
        return node
    if type(node) is ast.IfExp and _is_ours(node.test, "young"):
        dropped.append(node)
        return node.orelse
    if type(node) is ast.Call and _is_ours(node.func, "young_only"):
        dropped.append(node)
        return _lean(node.args[1], dropped)
    return type(node)(**{name: _lean(value, dropped) for name, value in vars(node).items()})


def _is_ours(node: Any, name: str) -> bool:
    owner = node.value if type(node) is ast.Attribute and node.attr == name else None
    return type(owner) is ast.Constant and type(owner.value) is str and owner.value == PLACEHOLDER


def link(code: CodeType, target: object = probes) -> CodeType:
    """Puts `target` wherever the code and its nested functions hold the placeholder."""
    constants = [
        link(constant, target)
        if type(constant) is type(code)
        else target
        if type(constant) is str and constant == PLACEHOLDER
        else constant
        for constant in code.co_consts
    ]
    return code.replace(co_consts=tuple(constants))
