"""A tool that is a function in a bot's tools.py."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model
from pydantic_core import PydanticUndefined

from handrail.flow.errors import suggestion
from handrail.tools.context import Context
from handrail.tools.failures import InvalidArgumentsError, ToolError
from handrail.tools.modules import load_module
from handrail.tools.timeouts import within


class PythonTool:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        hints = get_type_hints(function, include_extras=True)
        parameters = inspect.signature(function).parameters
        self._contexts = [name for name in parameters if hints.get(name) is Context]
        # Aliases let an argument have a name that pydantic keeps for itself, such as `json` or `copy`.
        fields: dict[str, Any] = {
            f"argument_{name}": (
                hints.get(name, Any),
                Field(PydanticUndefined if parameter.default is parameter.empty else parameter.default, alias=name),
            )
            for name, parameter in parameters.items()
            if name not in self._contexts
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        self._arguments: type[BaseModel] = create_model(function.__name__, __config__=config, **fields)

    def schema(self) -> dict[str, Any]:
        return self._arguments.model_json_schema()

    def run(self, arguments: dict[str, Any], context: Context, seconds: float) -> Any:
        try:
            valid = self._arguments.model_validate(arguments)
        except ValidationError as error:
            causes = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            raise InvalidArgumentsError("; ".join(causes)) from error
        given = {name.removeprefix("argument_"): value for name, value in valid}
        return within(seconds, lambda: self._finish(given | dict.fromkeys(self._contexts, context)))

    def _finish(self, arguments: dict[str, Any]) -> Any:
        result = self._function(**arguments)
        if inspect.iscoroutine(result):
            import asyncio

            return asyncio.run(result)
        return result


def find_function(directory: Path, name: str) -> PythonTool:
    members = vars(load_module(directory / "tools.py"))
    if not inspect.isfunction(members.get(name)):
        functions = [each for each, member in members.items() if inspect.isfunction(member)]
        raise ToolError(f"tools.py has no function '{name}'.{suggestion(name, functions)}")
    try:
        return _wrapped(members[name])
    except (NameError, TypeError, RuntimeError) as error:
        raise ToolError(f"the annotations of '{name}' cannot be used: {str(error).splitlines()[0]}") from error


_wrapped = lru_cache(maxsize=256)(PythonTool)
