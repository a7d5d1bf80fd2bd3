"""A spec's JSON Schema, for editors and the API. It has the fields and their types, and not how they combine."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from oarlock.spec.fields.model import BUILT_IN
from oarlock.spec.job import JobSpec
from oarlock.spec.resume_changes import SHORTENED


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def job_file_schema() -> dict[str, Any]:
    schema = spec_schema()
    schema["properties"]["$schema"] = {"type": "string", "description": "Where an editor finds this schema."}
    return {"$schema": GenerateJsonSchema.schema_dialect, **schema, "title": "Oarlock job file"}


def spec_schema(references: str = "#/$defs/") -> dict[str, Any]:
    """A spec as it may be written, short forms included."""
    schema = JobSpec.model_json_schema(ref_template=references + "{model}", schema_generator=_Untitled)
    sections, fields = schema["$defs"], schema["properties"]
    sections["Model"]["properties"]["name"]["examples"] = [*BUILT_IN, "torchvision/resnet50", "timm/resnet18"]
    short_forms: dict[str, Any] = {"augment": {"enum": ["none", "auto", True, False]}}
    for name, section in SHORTENED.items():
        main = sections[section.__name__]["properties"].get(section.MAIN_FIELD, {})
        short_forms[name] = {"type": "string"} | {key: main[key] for key in ("enum", "examples") if key in main}
    for name, form in short_forms.items():
        field = fields[name]
        field["anyOf"] = [form, *(field.get("anyOf") or [{"$ref": field.pop("$ref")}])]
    return schema
