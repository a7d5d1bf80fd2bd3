"""The `model` field, and the arguments of the built-in models."""

import json
import re
from typing import Annotated, Any, Self

from pydantic import Field, JsonValue, ValidationInfo, field_validator, model_validator

from oarlock.spec.base import Line, Number, Section, Whole, refuse, suggest
from oarlock.text import nearest

TORCHVISION = "torchvision/"


class ConvnetArgs(Section):
    width: Whole = Field(32, ge=1, le=4096, examples=[64], description="Channels of the first stage.")
    dropout: Number = Field(0.0, ge=0, lt=1, examples=[0.2])


class MlpArgs(Section):
    hidden: list[Annotated[Whole, Field(ge=1)]] = Field([256, 128], max_length=64, examples=[[256, 128]])
    dropout: Number = Field(0.0, ge=0, lt=1, examples=[0.2])


class Resnet9Args(Section):
    width: Whole = Field(64, ge=1, le=4096, examples=[64], description="Channels of the first stage.")


BUILT_IN: dict[str, type[Section]] = {
    "convnet": ConvnetArgs,
    "mlp": MlpArgs,
    "resnet9": Resnet9Args,
    "cifar10_quick": Section,
}


class Model(Section):
    name: Line = Field(max_length=200, examples=["convnet"], description="Built in, or `torchvision/NAME`.")
    args: dict[str, JsonValue] = Field({}, validate_default=True, examples=[{"width": 64}])

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"name": value} if isinstance(value, str) else value

    @field_validator("name")
    @classmethod
    def _known(cls, name: str) -> str:
        if name in BUILT_IN or re.fullmatch(rf"{TORCHVISION}\w+", name):
            return name
        hint = (
            suggest(name, BUILT_IN)
            if nearest(name, BUILT_IN)
            else f"Use {', '.join(BUILT_IN)}, or one of torchvision's, such as torchvision/resnet50."
        )
        raise refuse(f"there is no model {name!r}", hint)

    @field_validator("args")
    @classmethod
    def _fill_args(cls, args: dict[str, JsonValue], info: ValidationInfo) -> dict[str, JsonValue]:
        if built_in := BUILT_IN.get(info.data.get("name", "")):
            known = list(built_in.model_fields)
            for key in args.keys() - known:
                raise refuse(
                    f"{info.data['name']} has no such argument",
                    suggest(key, known) if known else "Remove it.",
                    field=key,
                )
            return built_in.model_validate(args).model_dump()
        return args

    @model_validator(mode="after")
    def _plain_args(self) -> Self:
        for key in self.args.keys() & {"num_classes", "weights", "pretrained"}:
            rule = "classes come from the dataset, and training starts from random weights"
            raise refuse(rule, "Remove it.", field=f"args.{key}")
        try:
            json.dumps(self.args, allow_nan=False, ensure_ascii=False).encode()
        except ValueError:
            raise refuse("must hold finite numbers and plain text", "Remove the odd value.", field="args") from None
        return self
