from fastapi import APIRouter

from oarlock.wire.job import SignInLink
from oarlock_platform.auth import passes
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here

router = APIRouter(tags=["auth"])


@router.post("/sign-in-links", status_code=201)
def create_sign_in_link(platform: Here, user: AsUser) -> SignInLink:
    """A link that signs one browser in, once."""
    with platform.database.write() as session:
        return SignInLink(path=f"/sign-in/{passes.issue_link(session, user)}")
