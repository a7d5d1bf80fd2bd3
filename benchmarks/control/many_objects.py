"""OarlockJobs through the operator, on etcd and kube-apiserver alone. The server's audit log counts the calls."""

import json
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from serving import TOKENS, answers, replica, running

from support.servers import ROOT, free_port, tool
from support.stage import SPEC, bearer
from support.waiting import wait_for

COUNTS, IDLE_SECONDS = (125, 500), 20
SILENT = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
AUDIT = {"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": "Metadata", "users": ["operator"]}]}
# No kubelet is behind it. It has room for all the jobs, so that the queue admits them.
ROOM = {"cpu": "4000", "memory": "40Ti", "ephemeral-storage": "400Ti"}
READY = {"conditions": [{"type": "Ready", "status": "True"}], "capacity": ROOM, "allocatable": ROOM}
NODE = {"metadata": {"name": "node"}, "status": READY}


@contextmanager
def api_server(work):
    client, peer, port = (free_port() for _ in range(3))
    url, store, key, certificate = (
        f"https://127.0.0.1:{port}",
        f"http://127.0.0.1:{client}",
        work / "key",
        work / "cert",
    )
    make = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=IP:127.0.0.1",
    ]
    subprocess.run([*make, "-keyout", key, "-out", certificate], check=True, **SILENT)
    (work / "tokens").write_text("admin,admin,1,system:masters\noperator,operator,2,system:masters\n")
    (work / "audit.json").write_text(json.dumps(AUDIT))
    config = {"current-context": "c", "contexts": [{"name": "c", "context": {"cluster": "c", "user": "c"}}]}
    config |= {"clusters": [{"name": "c", "cluster": {"server": url, "certificate-authority": str(certificate)}}]}
    (work / "kubeconfig").write_text(json.dumps(config | {"users": [{"name": "c", "user": {"token": "operator"}}]}))
    etcd = ["etcd", "--data-dir", work / "etcd", "--listen-peer-urls", f"http://127.0.0.1:{peer}"]
    flags = {"etcd-servers": store, "bind-address": "127.0.0.1", "advertise-address": "127.0.0.1", "secure-port": port}
    flags |= {"endpoint-reconciler-type": "none", "token-auth-file": work / "tokens", "service-account-issuer": url}
    flags |= {"tls-cert-file": certificate, "tls-private-key-file": key, "service-cluster-ip-range": "10.78.0.0/24"}
    flags |= {"service-account-key-file": key, "service-account-signing-key-file": key}
    flags |= {"disable-admission-plugins": "TaintNodesByCondition"}  # no controller would lift its taint
    flags |= {"audit-policy-file": work / "audit.json", "audit-log-path": work / "audit.log"}
    trust = ssl.create_default_context(cafile=certificate)
    with (
        running([*etcd, "--listen-client-urls", store, "--advertise-client-urls", store], **SILENT),
        running(
            [tool("kubernetes") / "kube-apiserver", *(f"--{flag}={value}" for flag, value in flags.items())], **SILENT
        ),
        httpx.Client(base_url=url, headers=bearer("admin"), verify=trust, trust_env=False, timeout=60) as http,
    ):
        wait_for(lambda: answers(f"{url}/readyz", verify=trust, headers=bearer("admin")), seconds=90)
        chart = ROOT / "charts/oarlock"
        helm = [
            tool("helm") / "helm",
            "template",
            chart,
            "-f",
            chart / "ci/lint-values.yaml",
            "-s",
            "templates/oarlockjob.yaml",
        ]
        kubectl = [
            tool("kubernetes") / "kubectl",
            "--kubeconfig",
            work / "kubeconfig",
            "--cache-dir",
            work,
            "create",
            "-f",
            "-",
        ]
        subprocess.run(kubectl, input=subprocess.check_output(helm), check=True, stdout=subprocess.DEVNULL)
        http.post("/api/v1/nodes", json=NODE).raise_for_status()
        yield http


def calls(work):
    events = map(json.loads, (work / "audit.log").read_text().splitlines())
    return sum(event["stage"] == "RequestReceived" for event in events)


def seconds_until(condition):
    began = time.monotonic()
    while not condition():
        assert time.monotonic() - began < 600
        time.sleep(0.25)
    return time.monotonic() - began


def through_the_operator(http, stage, work, count):
    namespace = f"jobs-{count}"
    http.post("/api/v1/namespaces", json={"metadata": {"name": namespace}}).raise_for_status()
    route = f"/apis/oarlock.dev/v1alpha1/namespaces/{namespace}/oarlockjobs"
    wait_for(lambda: http.get(route).is_success)
    settings = {
        "URL": stage.url,
        "NAMESPACE": namespace,
        "TRAINER_IMAGE": "trainer",
        "FOLLOW_OBJECTS": "true",
        "NETWORK_POLICIES": "true",
    }
    environment = {f"OARLOCK_{name}": value for name, value in settings.items()} | {
        "KUBECONFIG": str(work / "kubeconfig")
    }
    with running(
        [sys.executable, "-m", "oarlock_operator", "kubernetes"], environment | TOKENS, stderr=subprocess.DEVNULL
    ):
        wait_for(lambda: "No operator" not in stage.http.get(f"{stage.url}/").text)
        began = time.monotonic()
        for number in range(count):
            item = {"apiVersion": "oarlock.dev/v1alpha1", "kind": "OarlockJob", "metadata": {"name": f"job-{number}"}}
            http.post(route, json=item | {"spec": SPEC}).raise_for_status()
        starting = time.monotonic() - began + seconds_until(lambda: len(stage.work()["launched"]) == count)
        seconds_until(
            lambda: all(item.get("status", {}).get("phase") == "Starting" for item in http.get(route).json()["items"])
        )
        time.sleep(5)
        before = calls(work)
        time.sleep(IDLE_SECONDS)
        idle, began = calls(work) - before, time.monotonic()
        http.delete(route).raise_for_status()
        ending = (
            time.monotonic() - began + seconds_until(lambda: not any(map(stage.work().get, ("launched", "retired"))))
        )
    print(
        f"{count} jobs: launched in {starting:.1f} s, removed in {ending:.1f} s;"
        f" {idle} calls in {IDLE_SECONDS} idle seconds",
        flush=True,
    )


def operator(postgres, work):
    with api_server(work) as http:
        for count in COUNTS:
            with replica(postgres.new_database(), work) as stage:
                through_the_operator(http, stage, work, count)
