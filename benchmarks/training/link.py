"""Two network namespaces, joined by a link whose rate `tc tbf` limits. Needs root."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

ADDRESSES = ("10.77.0.1", "10.77.0.2")
DEVICE = "wire"


def ip(*arguments):
    subprocess.run(["ip", *arguments], check=True)


@contextmanager
def link(mbits):
    """Gives the command prefix for each end. With `mbits` 0 there is no limit."""
    names = [f"oarlock-bench-{os.getpid()}-{end}" for end in (0, 1)]
    with ExitStack() as stack:
        for name in names:
            ip("netns", "add", name)
            stack.callback(ip, "netns", "delete", name)
        ip("link", "add", DEVICE, "netns", names[0], "type", "veth", "peer", DEVICE, "netns", names[1])
        for name, address in zip(names, ADDRESSES, strict=True):
            ip("-n", name, "address", "add", f"{address}/24", "dev", DEVICE)
            for device in (DEVICE, "lo"):
                ip("-n", name, "link", "set", device, "up")
            if mbits:
                limit = ["rate", f"{mbits}mbit", "burst", "16kb", "latency", "100ms"]
                ip("netns", "exec", name, "tc", "qdisc", "add", "dev", DEVICE, "root", "tbf", *limit)
        yield [("ip", "netns", "exec", name, "env", f"GLOO_SOCKET_IFNAME={DEVICE}") for name in names]
