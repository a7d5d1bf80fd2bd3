"""A body that Slack's incoming webhooks take, signed as the Standard Webhooks specification says."""

import html
import json
from datetime import datetime
from typing import Any

from standardwebhooks import Webhook

from oarlock._internal import formatting
from oarlock.wire.sweep import is_sweep_id


def body_of(job: dict[str, Any], public_url: str | None) -> bytes:
    """A sweep has a job's fields, except for metrics and findings."""
    kind = "sweep" if is_sweep_id(job["id"]) else "job"
    url = public_url and f"{public_url.rstrip('/')}/{kind}s/{job['id']}"
    took = datetime.fromisoformat(job["endedAt"]) - datetime.fromisoformat(job["createdAt"])
    verb = "was cancelled" if job["phase"] == "Cancelled" else job["phase"].lower()
    scores = [
        f"{name} {formatting.metric(name, value, job.get('spec'))}"
        for name, value in job.get("metrics", {}).items()
        if name.startswith("val/") and name not in ("val/samples", *job.get("notFinite", ()))
    ]
    lines = [
        f"{job['name']} ({job['id']}) {verb} after {formatting.duration(took.total_seconds())}.",
        job["message"],
        ", ".join(scores[:8]),
        *(f"{finding['code']}: {finding['evidence']}" for finding in job.get("findings", ())),
        url,
    ]
    # Slack reads <!channel> and <URL|label> in any text.
    said = html.escape(formatting.printable("\n".join(filter(None, lines))), quote=False)
    event = {"type": f"{kind}.{job['phase'].lower()}", "timestamp": job["endedAt"], "data": {**job, "url": url}}
    return json.dumps({"text": said, "mrkdwn": False, **event}).encode()


def headers_of(message_id: str, body: bytes, secret: str, *, sent_at: datetime) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(sent_at.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, sent_at, body.decode()),
    }
