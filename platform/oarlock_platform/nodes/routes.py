from fastapi import APIRouter

from oarlock.wire.capacity import NodeHealth
from oarlock.wire.job import Page
from oarlock_platform.auth.guards import AsUser
from oarlock_platform.context import Here
from oarlock_platform.nodes import service
from oarlock_platform.paging import PathName

router = APIRouter(tags=["nodes"])


@router.get("/nodes")
def list_nodes(platform: Here, user: AsUser) -> Page[NodeHealth]:
    """The nodes that the operator last reported, and any other that has failed a job in the last day."""
    with platform.database.read() as session:
        return Page(items=service.list_nodes(session, user))


@router.delete("/nodes/{name}/faults", status_code=204)
def clear_node(platform: Here, user: AsUser, name: PathName) -> None:
    """Forgets the node's faults, so that it is neither set aside nor avoided."""
    with platform.database.write() as session:
        service.clear_node(session, user, name)
