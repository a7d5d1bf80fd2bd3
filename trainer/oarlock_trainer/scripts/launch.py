"""Starts a script's processes in one pod."""

import os
import re
import subprocess
from pathlib import Path

from oarlock.spec.launchers import launcher_complaint, shell_words
from oarlock.wire.plan import Plan
from oarlock_trainer.errors import BadCodeError
from oarlock_trainer.scripts.process import ScriptRank
from oarlock_trainer.supervisor.pod import Pod
from oarlock_trainer.supervisor.ranks import Hooks, rank_environment
from oarlock_trainer.supervisor.workspace import Workspace

_HOOK = Path(__file__).with_name("hook")
# Until CUDA has started, `device_count` asks NVML, which also counts cards whose driver is too old for torch.
_LIST_GPUS = """
from torch import cuda
cuda.init()
for index in range(cuda.device_count()):
    print("uuid", cuda.get_device_properties(index).uuid)
"""


def start_ranks(
    pod: Pod, workspace: Workspace, variables: dict[str, str], hooks: Hooks, ranks: list[ScriptRank]
) -> None:
    """Each is added to `ranks` as it starts, so that it is ended too if a later one cannot start."""
    plan = pod.setup.plan
    variables = workspace.variables | elastic_variables(plan) | variables
    variables["PYTHONPATH"] = os.pathsep.join(filter(None, (str(_HOOK), variables.get("PYTHONPATH"))))
    for local_rank in range(plan.placement.ranks_per_node):
        environment = rank_environment(pod.setup, pod.number, local_rank, variables)
        ranks.append(ScriptRank(plan.spec.command or [], workspace.folder, environment, hooks))


def elastic_variables(plan: Plan) -> dict[str, str]:
    """By these, libraries such as Lightning know that the ranks have been started for them."""
    return {
        "TORCHELASTIC_RUN_ID": plan.job_id,
        "TORCHELASTIC_RESTART_COUNT": str(plan.number - 1),
        "TORCHELASTIC_MAX_RESTARTS": str(plan.spec.max_restarts),
        "TORCHELASTIC_USE_AGENT_STORE": "False",
        "ROLE_NAME": "default",
    }


def refuse_launchers(command: list[str], folder: Path) -> None:
    """The job file shows only the name of a shell script."""
    for name in (word for word in command[:3] if word.endswith(".sh") and (folder / word).is_file()):
        if complaint := launcher_complaint(shell_words((folder / name).read_text(errors="replace"))):
            raise BadCodeError(f"{name} {complaint[0]}. {complaint[1]}")


def usable_gpus(workspace: Workspace) -> list[str]:
    """Their UUIDs, in the order in which the script will see them."""
    command = [workspace.python, "-P", "-c", _LIST_GPUS]
    listing = subprocess.run(command, env=workspace.variables, capture_output=True, check=False)
    return re.findall(r"^uuid (\S+)$", listing.stdout.decode(errors="replace"), re.MULTILINE)
