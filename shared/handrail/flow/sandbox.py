"""Jinja as flows use it: sandboxed, strict about unknown names, exact about numbers."""

from collections.abc import Callable, Iterator, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from jinja2 import StrictUndefined, TemplateError, Undefined, meta, nodes, pass_context
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from handrail.flow import formats
from handrail.flow.schema import parse_duration
from handrail.flow.values import Chosen

Scope = Mapping[str, Any]
Compiled = tuple[Callable[[Scope], Any], frozenset[str]]


class _Environment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset("/")

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Keys come first, or `order.items` would be the dictionary's method.
        keys = obj.details if isinstance(obj, Chosen) else obj
        if isinstance(keys, Mapping) and attribute in keys:
            return keys[attribute]
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Chosen) and isinstance(argument, str):
            return self.getattr(obj, argument)
        return super().getitem(obj, int(argument) if isinstance(argument, Decimal) else argument)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return (Decimal(left) if isinstance(left, int) else left) / right


class _ExactNumbers(NodeTransformer):
    def visit_Const(self, node: nodes.Const) -> nodes.Expr:  # noqa: N802
        if not isinstance(node.value, float):
            return node
        return nodes.Filter(nodes.Const(repr(node.value)), "decimal", [], [], None, None, lineno=node.lineno)


@pass_context
def _display(context: Context, value: Any) -> str:
    return formats.display(_settled(value), context["customer"]["language"])


@pass_context
def _money(context: Context, amount: Any) -> str:
    return formats.money(amount, context["business"]["currency"])


@pass_context
def _datetime(context: Context, value: date | str, at: time | str | None = None) -> datetime:
    """An ISO text, or a day and a time, as a moment in the business's time zone."""
    zone = context["now"].tzinfo
    moment = datetime.fromisoformat(str(value) if at is None else f"{value} {at}")
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _settled(value: Any) -> Any:
    """Filters such as `map` are lazy, and an unknown name fails only when it is used. Force both."""
    if type(value) in (str, dict):
        return value
    if isinstance(value, StrictUndefined):
        value._fail_with_undefined_error()
    if isinstance(value, Undefined):  # an `if` with no `else`
        return None
    if isinstance(value, Iterator | list | tuple):
        return [_settled(item) for item in value]
    return value


_environment = _Environment(undefined=StrictUndefined, finalize=_display, trim_blocks=True, lstrip_blocks=True)
_environment.globals.clear()
del _environment.filters["random"]
_environment.filters.update(
    money=_money,
    datetime=_datetime,
    date=lambda value: date.fromisoformat(str(value)[:10]),
    decimal=lambda value: Decimal(str(value)),
    duration=parse_duration,
)


def compile_text(source: str) -> Compiled:
    try:
        template, names = _compile(_environment.parse(source))
    except TemplateError as error:
        raise ValueError(f"cannot read the text {source!r}: {error.message}") from error
    return lambda scope: "".join(template.root_render_func(template.new_context(scope, shared=True))).strip(), names


def compile_expression(source: str) -> Compiled:
    try:
        parser = Parser(_environment, source, state="variable")
        assignment = nodes.Assign(nodes.Name("result", "store"), parser.parse_expression(), lineno=1)
        if not parser.stream.eos:
            raise TemplateError("there are words left over; a literal text needs its own quotes, as in \"'new'\"")
        template, names = _compile(nodes.Template([assignment], lineno=1))
    except TemplateError as error:
        raise ValueError(f"cannot read the expression {source!r}: {error.message}") from error

    def evaluate(scope: Scope) -> Any:
        context = template.new_context(scope, shared=True)
        "".join(template.root_render_func(context))
        return _settled(context.vars["result"])

    return evaluate, names


def _compile(tree: nodes.Template) -> tuple[Any, frozenset[str]]:
    tree = _ExactNumbers().visit(tree)
    tree.set_environment(_environment)
    return _environment.from_string(tree), frozenset(meta.find_undeclared_variables(tree))
