"""The connections between a script's supervisors, on loopback."""

import queue
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from oarlock_trainer.errors import PeerLostError
from oarlock_trainer.pod.command import peers
from oarlock_trainer.runtime import timeouts
from oarlock_trainer.runtime.sockets import reach_leader
from support.trainer.ranks import pod_setup


class Pods:
    def __init__(self, folder, threads):
        self.setup = pod_setup(folder, {"command": ["python"], "gpus": 0, "nodes": 3})
        self.threads, self.stopped = threads, queue.SimpleQueue()

    def link(self, pod, **changes):
        services = {"echo": lambda value: [pod, value], "finish": lambda: None}
        return peers.Link(self.setup.model_copy(update=changes), pod, services, lambda: self.stopped.put(pod))

    def gathering(self):
        leader = self.link(0)
        return leader, self.threads.submit(leader.gather)

    def serve(self, pod, last="finish", **changes):
        self.threads.submit((link := self.link(pod, **changes)).serve, last)
        return link

    def stranger(self):
        return reach_leader(self.setup.master_address, self.setup.supervisor_port)


@pytest.fixture
def pods(tmp_path, monkeypatch):
    monkeypatch.setattr(timeouts, "RENDEZVOUS_SECONDS", 10)
    threads = ThreadPoolExecutor(8)
    yield Pods(tmp_path, threads)
    threads.shutdown(wait=False)


def assert_all_answer(pods, leader, gathered):
    pods.serve(2), pods.serve(1)
    gathered.result(10)
    value = "\udcff\n" * 100_000
    assert leader.call("echo", value) == [[pod, value] for pod in range(3)]
    leader.call("finish")


@pytest.mark.parametrize("address", ["127.0.0.1", "::1"])
def test_pod_0_gets_every_pods_answer_in_their_order(pods, address, monkeypatch):
    if address == "::1":
        try:
            socket.create_server((address, 0), family=socket.AF_INET6).close()
        except OSError:
            pytest.skip("This machine has no IPv6.")
        # For a pod's name, `listen` takes every interface.
        monkeypatch.setattr(peers, "listen", lambda *where: socket.create_server(where, family=socket.AF_INET6))
    pods.setup.master_address = address
    assert_all_answer(pods, *pods.gathering())


def test_pods_may_start_before_pod_0_and_be_idle_for_longer_than_a_greeting_may_take(pods, monkeypatch):
    monkeypatch.setattr(peers, "_GREETING_SECONDS", 1)
    first, _ = pods.serve(1), pods.serve(2)
    time.sleep(0.3)
    (leader := pods.link(0)).gather()
    time.sleep(1.3)
    first.spread_stop()
    assert pods.stopped.get(timeout=10) == 0
    leader.spread_stop()
    assert {pods.stopped.get(timeout=10) for _ in range(2)} == {1, 2}
    leader.call("finish")


@pytest.mark.parametrize("words", [b"", b"\0\0", b"GET / HTTP/1.1\r\n\r\n"])
def test_a_stranger_holds_up_no_pod(pods, words):
    leader, gathered = pods.gathering()
    with pods.stranger() as stranger:
        stranger.sendall(words)
        assert_all_answer(pods, leader, gathered)


def test_a_silent_stranger_is_hung_up_on(pods, monkeypatch):
    monkeypatch.setattr(peers, "_GREETING_SECONDS", 1)
    leader, gathered = pods.gathering()
    with pods.stranger() as stranger, suppress(ConnectionResetError):
        stranger.settimeout(5)
        while stranger.recv(1024):
            pass
    assert_all_answer(pods, leader, gathered)


def test_a_pod_of_another_attempt_is_refused(pods):
    leader, gathered = pods.gathering()
    with pytest.raises(PeerLostError, match="connection to pod 0 was lost"):
        pods.link(1, token="another").serve("finish")
    assert_all_answer(pods, leader, gathered)


def test_a_pod_that_never_comes_is_given_up(pods, monkeypatch):
    monkeypatch.setattr(timeouts, "RENDEZVOUS_SECONDS", 2)
    pods.serve(1)
    with pytest.raises(PeerLostError, match="Only 1 of the 2 other pods have started"):
        (leader := pods.link(0)).gather()
    leader.call("finish")


def test_a_pod_that_goes_is_lost_and_the_others_still_answer(pods):
    leader, gathered = pods.gathering()
    pods.serve(1, last="echo"), pods.serve(2)
    gathered.result(10)
    leader.call("echo", 1)
    assert leader.ask("echo", 2) == {0: [0, 2], 2: [2, 2]}
    with pytest.raises(PeerLostError, match="connection to pod 1 was lost"):
        leader.call("finish")
