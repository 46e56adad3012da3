"""JSON Schema for the files that authors write, so that editors can complete and check them."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from handrail.flow.steps import SHORTHAND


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
        described = super().model_schema(schema)
        all_optional = described.get("type") == "object" and "required" not in described
        return {**described, "type": ["object", "null"]} if all_optional else described

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def json_schema(model: type[BaseModel]) -> dict[str, Any]:
    return {"$schema": _AsAuthorsWrite.schema_dialect, **model.model_json_schema(schema_generator=_AsAuthorsWrite)}
