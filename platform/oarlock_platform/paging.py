"""Cursor paging, and the query parameters that lists share."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from fastapi import Path, Query
from pydantic import AfterValidator, Field, WithJsonSchema

from oarlock.wire.job import Page

Found = TypeVar("Found")
Shown = TypeVar("Shown")

# Callers are told that it is text, as `next` is, so that it need not stay a number.
_Position = Annotated[int, Field(ge=0, lt=2**63), WithJsonSchema({"type": "string"})]
AttemptNumber = Annotated[int | None, Query(ge=1, lt=2**31, description="Choose among this attempt's checkpoints.")]
Cursor = Annotated[_Position | None, Query(description="The `next` of the previous page.")]
Name = Annotated[str | None, Query(pattern=r"^[^\x00]*$")]
_UserName = Annotated[str, Field(pattern=r"^[^\x00]*$"), AfterValidator(str.lower)]
Owner = Annotated[_UserName | None, Query(description="Include only those that this user submitted.")]
PathName = Annotated[str, Path(pattern=r"^[^\x00]*$", max_length=253)]
JobId = Annotated[str, Path(alias="id")]
TokenId = Annotated[str, Path(alias="id", pattern=r"^[^\x00]*$", max_length=253)]


def page(
    rows: Sequence[Found], limit: int | None, *, show: Callable[[Found], Shown], cursor: Callable[[Found], int]
) -> Page[Shown]:
    """`rows` holds up to one more than `limit`, which tells whether another page follows."""
    more = limit is not None and len(rows) > limit
    kept = rows[:limit]
    return Page(items=[show(row) for row in kept], next=str(cursor(kept[-1])) if more else None)
