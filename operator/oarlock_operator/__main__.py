import argparse
import shutil
import signal
import sys

from oarlock._internal.extras import require_extras
from oarlock._internal.service import run_service, stop_with_parent
from oarlock._internal.settings import home, local_token
from oarlock.connection import Connection
from oarlock.errors import UsageError
from oarlock.spec.fields.units import byte_count
from oarlock.wire.plan import CacheSetup
from oarlock_operator.backend import Backend
from oarlock_operator.local.backend import LocalBackend
from oarlock_operator.local.gpus import find_gpus
from oarlock_operator.settings import KubeSettings, LocalSettings, OperatorSettings

_LARGEST_DEFAULT_CACHE_BYTES = 20 * 2**30


def _backend(name: str, platform: Connection) -> Backend:
    if name == "local":
        settings, folder = LocalSettings.load(), home()
        default_bytes = min(_LARGEST_DEFAULT_CACHE_BYTES, shutil.disk_usage(folder).free // 2)
        limit = byte_count(settings.cache_size) if settings.cache_size else default_bytes
        cache = CacheSetup(folder=str(folder / "cache"), limit_bytes=limit)
        return LocalBackend(
            folder / "attempts",
            platform_url=platform.url,
            gpus=find_gpus(),
            max_attempts=settings.max_jobs,
            cache=cache,
        )
    from oarlock_operator.kube.backend import KubeBackend  # the client is slow to import
    from oarlock_operator.kube.custom_resources import ObjectFollower

    if (cluster := KubeSettings.load()).follow_objects:
        ObjectFollower(platform, cluster).start()
    return KubeBackend(cluster, platform_url=platform.url)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m oarlock_operator")
    parser.add_argument("backend", choices=["kubernetes", "local"])
    parser.add_argument("--with-parent", action="store_true", help="stop when standard input closes")
    arguments = parser.parse_args()
    # A container's first process ignores a signal that it has no handler for.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if arguments.with_parent:
        stop_with_parent()
    settings = OperatorSettings.load()
    platform = Connection(settings.url, local_token("operator"))
    require_extras("The operator", "server")
    from oarlock_operator.controller import Controller

    controller = Controller(platform, _backend(arguments.backend, platform))
    if port := settings.operator_metrics_port:
        if not (token := (settings.metrics_token or "").strip()):
            raise UsageError("OARLOCK_OPERATOR_METRICS_PORT needs OARLOCK_METRICS_TOKEN.")
        controller.meters.serve(settings.operator_metrics_host, port, token)
    controller.run(settings.heartbeat_file)


if __name__ == "__main__":
    run_service(main)
