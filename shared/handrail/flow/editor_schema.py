"""JSON Schema for the files that authors write, so that editors can complete and check them."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from handrail.flow.schema import Section
from handrail.flow.shorthand import SHORTHAND


class _AsAuthorsWrite(GenerateJsonSchema):
    """Handrail reads every scalar as text and takes one item for a list, so the schema is as lenient."""

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        return {"type": ["string", "number", "boolean"]}

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        many = super().tuple_schema(schema)
        return {"anyOf": [many, many["items"]]} if "items" in many else many

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        shorthand = {"type": "object", "propertyNames": {"enum": sorted(SHORTHAND)}}
        return {
            "anyOf": [*map(self.generate_inner, schema["choices"].values()), shorthand, {"enum": ["end", "continue"]}]
        }

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described, model = super().model_schema(schema), schema["cls"]
        for name, docstring in _field_docstrings(model).items():
            described.get("properties", {}).get(model.model_fields[name].alias or name, {})["description"] = docstring
        all_optional = described.get("type") == "object" and "required" not in described
        return {**described, "type": ["object", "null"]} if all_optional else described

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def _field_docstrings(model: type[BaseModel]) -> dict[str, str]:
    """Pydantic can read these itself, but does so on import, which would slow every cold start."""
    own = (each for each in reversed(model.__mro__) if issubclass(each, Section))
    found = {}
    for definition in (ast.parse(inspect.getsource(each)).body[0] for each in own):
        for pair in pairwise(ast.iter_child_nodes(definition)):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(docstring))):
                    found[name] = inspect.cleandoc(docstring)
    return found


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return {"$schema": _AsAuthorsWrite.schema_dialect, **model.model_json_schema(schema_generator=_AsAuthorsWrite)}
