"""The `dataset` field."""

import re
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from oarlock.spec.base import Line, Section, Whole, refuse


class Dataset(Section):
    uri: Line = Field(
        min_length=1, max_length=1024, examples=["s3://data/cifar10"], description="An S3 prefix or a local folder."
    )
    format: Literal["auto", "folders", "mnist", "cifar"] = "auto"
    image_size: Whole | None = Field(
        None, ge=4, le=4096, examples=[224], description="The side of the square that the model sees."
    )

    @model_validator(mode="before")
    @classmethod
    def _from_uri(cls, value: Any) -> Any:
        return {"uri": value} if isinstance(value, str) else value

    @field_validator("uri")
    @classmethod
    def _supported(cls, uri: str) -> str:
        scheme, separator, rest = uri.partition("://")
        if not separator:
            return uri
        if scheme == "file" and rest.startswith("/"):
            return rest
        if scheme != "s3" or not re.fullmatch(r"[\w.-]+(/.*)?", rest, re.ASCII):
            raise refuse("must be an S3 prefix or a local folder", "Write s3://BUCKET/PREFIX, or a path like ./data.")
        return uri

    @property
    def is_local(self) -> bool:
        return not self.uri.startswith("s3://")
