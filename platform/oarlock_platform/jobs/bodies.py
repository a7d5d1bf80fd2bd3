"""Reads a spec, or changes to one, by hand, so that a mistake is explained in the words of `oarlock validate`."""

import asyncio
import json
from typing import Any

from fastapi import Request

from oarlock.spec import JobSpec, parse_spec
from oarlock.spec.files import unique_keys
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.auth.old_client import refuse_its_spec
from oarlock_platform.errors import RefusalError

_CHANGES = {"application/json": {"schema": {"type": "object"}, "example": {"gpus": 4}}}
CHANGES_BODY = {"requestBody": {"required": False, "content": _CHANGES}}


def _parse(body: bytes, expected: str) -> Any:
    try:
        document = json.loads(body, object_pairs_hook=unique_keys)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which nothing can store
    except (ValueError, RecursionError) as error:
        raise RefusalError(f"The body must be {expected} in JSON: {error}.") from None
    return document


async def read_spec(request: Request, _: AsUser) -> JobSpec:
    """In a thread, since each of a sweep's trials is validated."""
    document = _parse(await request.body(), "a job spec")
    refuse_its_spec(request, document)
    return await asyncio.to_thread(parse_spec, document)


async def read_changes(request: Request, _: AsUser) -> dict[str, Any]:
    changes = _parse((await request.body()).strip() or b"{}", "the fields to change,")
    if not isinstance(changes, dict | None):
        raise RefusalError('The body must be the fields to change, such as {"gpus": 4}, or nothing.')
    return changes or {}
