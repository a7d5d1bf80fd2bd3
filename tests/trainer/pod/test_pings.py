import pytest

from oarlock.wire.heartbeat import Address, Peer
from oarlock_trainer.pod.life import pings
from oarlock_trainer.pod.life.pings import Pings
from support.waiting import wait_for


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(pings, "_PING_SECONDS", 0.02)


def peer(name, own):
    ports = {"ping_port": own.port, "master_port": 1, "supervisor_port": 1}
    return Peer(pod_id=name, address=Address(ip="127.0.0.1", host="localhost", **ports))


def test_only_a_pod_that_is_not_there_is_silent():
    first, second, third, stranger = (Pings(name, "127.0.0.1") for name in ("a", "b", "c", "another job's"))
    first.watch([peer("a", first), peer("b", second), peer("c", third), peer("d", stranger)], 0)
    wait_for(lambda: len(third._askers))
    third._id = b"gone"
    third.say_goodbye()
    [silence] = wait_for(lambda: [item for item in first.silent() if item.seconds > 4] and first.silent())
    assert (silence.pod_id, silence.has_ever_answered) == ("d", False)


def test_pods_whose_watchers_died_with_them_are_missed_too():
    first, last = Pings("0", "127.0.0.1"), Pings("9", "127.0.0.1")
    dead = [str(number) for number in range(1, 9)]
    first.watch([peer("0", first), *(peer(name, last) for name in dead), peer("9", last)], 0)
    wait_for(lambda: [item.pod_id for item in first.silent()] == dead)
