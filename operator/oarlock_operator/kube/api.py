"""The only module that talks to Kubernetes. Objects are plain JSON, which is much faster than the client's models."""

import json
import logging
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NoReturn

from kubernetes import client, config
from urllib3.exceptions import HTTPError, MaxRetryError, ResponseError

from oarlock.errors import UsageError
from oarlock.spec.custom_resource import GROUP, PLURAL, VERSION
from oarlock.wire.reasons import Reason
from oarlock_operator.backend import BackendError

log = logging.getLogger(__name__)

Object = dict[str, Any]

_TIMEOUT_SECONDS = (5, 30)
_WATCH_SECONDS = 240
_RETRY_SECONDS = 2
_PAGE_ITEMS = 1000
_PASSING_REFUSAL = re.compile("failed calling webhook|Operation cannot be fulfilled")


def reason_of_refusal(message: str) -> Reason:
    """Of a refusal to create something. What may pass by itself gets the whole start timeout."""
    if "exceeded quota" in message:
        return Reason.UNSCHEDULABLE
    return Reason.LAUNCHING if _PASSING_REFUSAL.search(message) else Reason.LAUNCH_FAILED


class KubeError(BackendError):
    """`status` is HTTP's, or 0 with no answer. `code` is Kubernetes' word for it, such as `AlreadyExists`."""

    def __init__(self, message: str, status: int = 0, code: str = "") -> None:
        super().__init__(message)
        self.status, self.code = status, code
        self.reason = Reason.LAUNCHING if status in (0, 429) or status >= 500 else reason_of_refusal(message)


class KubeApi:
    """`kind` is `job`, `pod`, `service`, `secret`, `networkpolicy`, `event` or `oarlockjob`."""

    def __init__(self) -> None:
        try:
            config.load_incluster_config()
        except config.ConfigException:
            try:
                config.load_kube_config()
            except config.ConfigException as error:
                raise UsageError(f"This is not a pod, and no kubeconfig can be used: {error}") from None
        self._core, self._batch = client.CoreV1Api(), client.BatchV1Api()
        self._networking, self._custom = client.NetworkingV1Api(), client.CustomObjectsApi()

    def find(self, kind: str, namespace: str, **selectors: str) -> list[Object]:
        return list(
            _pages(f"list {kind}s in {namespace}", self._method("list", kind), namespace=namespace, **selectors)
        )

    def nodes(self) -> Iterator[Object]:
        return _pages("list nodes", self._core.list_node)

    def pods_on_nodes(self) -> Iterator[Object]:
        """Of every namespace."""
        holding = "status.phase!=Succeeded,status.phase!=Failed,spec.nodeName!="
        return _pages("list the cluster's pods", self._core.list_pod_for_all_namespaces, field_selector=holding)

    def pods_in(self, namespace: str, label_selector: str) -> Iterator[Object]:
        """With the right that we have in the whole cluster."""
        only = {"field_selector": f"metadata.namespace={namespace}", "label_selector": label_selector}
        return _pages("list the cluster's pods", self._core.list_pod_for_all_namespaces, **only)

    def get(self, kind: str, namespace: str, name: str) -> Object:
        return _call(f"read the {kind} {name}", self._method("read", kind), name=name, namespace=namespace)

    def create(self, body: Object) -> Object | None:
        """None if it exists already."""
        method, metadata = self._method("create", body["kind"].lower()), body["metadata"]
        try:
            return _call(f"create the job's {body['kind']}", method, namespace=metadata["namespace"], body=body)
        except KubeError as error:
            # A 409 is also the answer to losing a race for the namespace's ResourceQuota, and then nothing was made.
            if error.code != "AlreadyExists":
                raise
        return None

    def delete(self, kind: str, namespace: str, name: str) -> None:
        method, action = self._method("delete", kind), f"delete the {kind} {name}"
        try:
            # With no policy, a Job's pods are left running.
            _call(action, method, name=name, namespace=namespace, propagation_policy="Background")
        except KubeError as error:
            if error.status != 404:
                raise

    def set_status(self, item: Object, status: Object) -> None:
        """Of an `OarlockJob`. Nothing happens if it has changed since it was read."""
        where = {key: item["metadata"][key] for key in ("name", "namespace")}
        method = partial(self._custom.replace_namespaced_custom_object_status, GROUP, VERSION, plural=PLURAL)
        try:
            _call(f"set the status of {where['name']}", method, body=item | {"status": status}, **where)
        except KubeError as error:
            if error.status not in (404, 409):
                raise

    def watch(self, kind: str, namespace: str, wake: Callable[[], None], **selectors: str) -> None:
        threading.Thread(target=self._watch, args=(kind, namespace, wake, selectors), name=kind, daemon=True).start()

    def _watch(self, kind: str, namespace: str, wake: Callable[[], None], selectors: dict[str, str]) -> NoReturn:
        """Every watch starts from the present, so a version can never be too old. Any line of it is a change."""
        limits = {"timeout_seconds": _WATCH_SECONDS, "_request_timeout": (5, _WATCH_SECONDS + 30)}
        while True:
            try:
                method = self._method("list", kind)
                with closing(
                    method(namespace=namespace, watch=True, _preload_content=False, **limits, **selectors)
                ) as answer:
                    for _ in answer.stream(amt=None):
                        wake()
            except (client.ApiException, HTTPError) as error:
                log.debug("The watch on %ss broke: %s", kind, error)
            time.sleep(_RETRY_SECONDS)

    def _method(self, verb: str, kind: str) -> Any:
        if kind == "oarlockjob":
            return partial(getattr(self._custom, f"{verb}_namespaced_custom_object"), GROUP, VERSION, plural=PLURAL)
        if kind == "networkpolicy":
            return getattr(self._networking, f"{verb}_namespaced_network_policy")
        return getattr(self._batch if kind == "job" else self._core, f"{verb}_namespaced_{kind}")


def _pages(action: str, method: Any, **arguments: Any) -> Iterator[Object]:
    while True:
        page = _call(action, method, limit=_PAGE_ITEMS, **arguments)
        yield from page["items"]
        if not (token := page["metadata"].get("continue")):
            return
        arguments["_continue"] = token


def _call(action: str, method: Any, **arguments: Any) -> Object:
    try:
        answer: Object = json.loads(method(**arguments, _preload_content=False, _request_timeout=_TIMEOUT_SECONDS).data)
    except client.ApiException as error:
        message, code = _refusal(error)
        raise KubeError(f"Kubernetes refused to {action}: {message}", error.status or 0, code) from error
    except ValueError as error:  # the client checks a body against its models
        raise BackendError(f"Cannot {action}: {' '.join(str(error).split())[:500]}") from error
    except HTTPError as error:
        cause = error.reason if isinstance(error, MaxRetryError) else error
        # Only a ResponseError says more than an address: it has the status that was answered at every try.
        why = cause if isinstance(cause, ResponseError) else type(cause).__name__
        raise KubeError(f"Cannot {action}: Kubernetes does not answer ({why}).") from error
    return answer


def _refusal(error: Any) -> tuple[str, str]:
    """The message and the code. A proxy, or the API server's own throttle, answers in plain text."""
    try:
        status = json.loads(error.body)
        return str(status["message"]), status.get("reason", "")
    except (ValueError, KeyError, TypeError):
        return f"{error.status} {error.reason}", ""
