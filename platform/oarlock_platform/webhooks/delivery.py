"""At least once to each address. A replica claims an ending by putting off its next try, and then sends it."""

import logging
from datetime import timedelta

import httpx
from sqlalchemy import delete, select, update

from oarlock_platform.auth.tokens import digest
from oarlock_platform.context import Platform
from oarlock_platform.db.tables import EndingRow, now
from oarlock_platform.webhooks.message import body_of, headers_of

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10
_RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 7200, 21_600, 43_200)


def deliver_endings(platform: Platform) -> bool:
    """False if there are none."""
    with platform.database.read() as session:
        if session.scalar(select(EndingRow.id).limit(1)) is None:
            return False
        due = session.scalars(select(EndingRow).where(EndingRow.due_at <= now()).order_by(EndingRow.due_at)).all()
    failing: set[str] = set()  # these are not tried again in this pass, so that they do not hold up the others
    for number, ending in enumerate(due):
        if (not number or not platform.database.changes.closed) and _claim(platform, ending):
            _deliver(platform, ending, failing)
    return True


def _claim(platform: Platform, ending: EndingRow) -> bool:
    lease = timedelta(seconds=3 * _TIMEOUT_SECONDS * len(platform.settings.webhook_addresses))
    claim = update(EndingRow).filter_by(id=ending.id, tries=ending.tries).returning(EndingRow.id)
    with platform.database.write() as session:
        return session.scalar(claim.values(tries=ending.tries + 1, due_at=now() + lease)) is not None


def _deliver(platform: Platform, ending: EndingRow, failing: set[str]) -> None:
    settings, told = platform.settings, set(ending.told)
    for address in settings.webhook_addresses:
        if digest(address) in told or address in failing:
            continue
        if _send(platform, ending, address):
            told.add(digest(address))
        else:
            failing.add(address)
    is_done = all(digest(address) in told for address in settings.webhook_addresses)
    with platform.database.write() as session:
        if not is_done and ending.tries < len(_RETRY_SECONDS):
            later = now() + timedelta(seconds=_RETRY_SECONDS[ending.tries])
            session.execute(update(EndingRow).filter_by(id=ending.id).values(told=sorted(told), due_at=later))
            return
        session.execute(delete(EndingRow).filter_by(id=ending.id))
    if not is_done or (ending.tries and not settings.webhook_addresses):
        log.warning("Gave up telling a webhook that job %s has ended.", ending.job["id"])


def _send(platform: Platform, ending: EndingRow, address: str) -> bool:
    """False if it is worth sending again. Only the host is logged, since the rest of an address may be its secret."""
    body = body_of(ending.job, platform.settings.public_url)
    headers = headers_of(ending.id, body, platform.settings.webhook_secret or "", sent_at=now())
    try:
        with httpx.stream("POST", address, content=body, headers=headers, timeout=_TIMEOUT_SECONDS) as response:
            status, trouble = response.status_code, f"answered {response.status_code}"
    except Exception as error:  # or the addresses before it would be told again and again
        status, trouble = 503, f"could not be reached ({type(error).__name__})"
    if status >= 300:
        log.warning("The webhook at %s %s, for job %s.", httpx.URL(address).host, trouble, ending.job["id"])
    return status < 500 and status not in (408, 429)
