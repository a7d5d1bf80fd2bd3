"""What the CLI says about the folder that a job's code comes from."""

import shlex
from typing import TYPE_CHECKING, Any

from oarlock._internal.formatting import size
from oarlock.cli.shared import output

if TYPE_CHECKING:
    from oarlock.local.known_folders import CodeFolder
    from oarlock.wire.job import Job
    from oarlock.wire.sweep import Sweep

_MOST_NAMED = 10


def check(folder: "CodeFolder | None") -> None:
    """Refuses a folder that cannot be sent, and names the keys that stay behind and the results that go along."""
    from oarlock.client.results_in_code import results_in
    from oarlock.code.files import CodeFiles

    if not folder:
        return
    files = CodeFiles(folder.path, without=folder.without)
    if files.keys:
        output.remark(
            f"Not uploaded, since they may hold keys: {_listed(files.keys)}."
            " To upload one, add a line such as `!NAME` to .oarlockignore."
        )
    if results := results_in(folder.path, files):
        # Not .oarlockignore, which would also keep what a script writes there from being stored.
        first = next(iter(results))
        output.remark(
            f"The code includes {size(sum(results.values()))} that Oarlock downloaded or exported:"
            f" {_listed(list(results))}. It is uploaded, in case the job reads it."
            f" To leave it out, add a line such as `/{first}` to {folder.path / '.gitignore'}."
        )


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def with_fixed_code(job: "Job | Sweep", changes: dict[str, Any]) -> dict[str, Any]:
    """A job that failed on its code gets the edited code. After another failure the edit may be meant for a new job."""
    from oarlock.client.code_folder import changed_code_folder, new_code_folder

    if job.phase == "Failed" and "code" not in changes and (folder := changed_code_folder(job)):
        if job.reason == "BadCode":
            output.remark(f"The code in {folder} has changed, so the job gets the new code.")
            changes = changes | {"code": str(folder)}
        else:
            again = f"{output.command('resume', job.id)} --set {shlex.quote(f'code={folder}')}"
            output.remark(
                f"The code in {folder} has changed, but the job keeps the code that it had."
                f" To send the new code, suspend the job and run: {again}"
            )
    check(new_code_folder(job, changes))
    return changes
