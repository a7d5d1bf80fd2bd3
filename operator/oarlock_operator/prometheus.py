"""The operator's `/metrics`, for Prometheus."""

import hmac
import threading
from http.server import ThreadingHTTPServer

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    MetricsHandler,
    ProcessCollector,
)

from oarlock.errors import UsageError


class Meters:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        name = "oarlock_operator_{}".format
        self.pass_seconds = Histogram(name("pass_seconds"), "To observe, act and report once.", registry=registry)
        self.failed_passes = Counter(name("failed_passes"), "Passes that an error cut short.", registry=registry)
        self.last_pass = Gauge(name("last_pass_timestamp_seconds"), "When a pass last succeeded.", registry=registry)
        self.pods = Gauge(name("pods"), "Jobs' pods, by what was seen of them.", ["sight"], registry=registry)
        self.actions = Counter(name("actions"), "Launches and removals.", ["action", "outcome"], registry=registry)

    def serve(self, host: str, port: int, token: str) -> ThreadingHTTPServer:
        class Handler(MetricsHandler):
            registry, timeout = self.registry, 10

            def do_GET(self) -> None:
                given = self.headers.get("Authorization", "")
                if self.path.partition("?")[0] != "/metrics":
                    self.send_error(404)
                elif not hmac.compare_digest(given.encode(), f"Bearer {token}".encode()):
                    self.send_error(401)
                else:
                    super().do_GET()

        try:
            server = ThreadingHTTPServer((host, port), Handler)
        except OSError as error:
            raise UsageError(f"Cannot serve the operator's metrics on {host}:{port}: {error.strerror}.") from None
        threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()
        return server
