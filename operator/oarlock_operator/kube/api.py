"""The only module that talks to Kubernetes. Objects are plain JSON, which is much faster than the client's models."""

import json
import logging
import time
from collections.abc import Callable
from typing import Any, NoReturn

from kubernetes import client, config, watch
from urllib3.exceptions import HTTPError

from oarlock.errors import UsageError
from oarlock_operator.backend import BackendError

log = logging.getLogger(__name__)

Object = dict[str, Any]

_TIMEOUT_SECONDS = (5, 30)
_WATCH_SECONDS = 240
_RETRY_SECONDS = 2


class KubeError(BackendError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class KubeApi:
    """`kind` is `job`, `pod`, `service`, `secret` or `event`."""

    def __init__(self, namespace: str) -> None:
        try:
            config.load_incluster_config()
        except config.ConfigException:
            try:
                config.load_kube_config()
            except config.ConfigException as error:
                raise UsageError(f"This is not a pod, and no kubeconfig can be used: {error}") from None
        self._namespace = namespace
        self._core = client.CoreV1Api()
        self._batch = client.BatchV1Api()

    def find(self, kind: str, **selectors: str) -> list[Object]:
        return list(_call(f"list {kind}s", self._method("list", kind), namespace=self._namespace, **selectors)["items"])

    def nodes(self) -> list[Object]:
        return list(_call("list nodes", self._core.list_node, resource_version="0")["items"])

    def get(self, kind: str, name: str) -> Object:
        return _call(f"read the {kind} {name}", self._method("read", kind), name=name, namespace=self._namespace)

    def create(self, body: Object) -> Object | None:
        """None if it exists already."""
        kind = body["kind"].lower()
        try:
            return _call(f"create the job's {kind}", self._method("create", kind), namespace=self._namespace, body=body)
        except KubeError as error:
            if error.status != 409:
                raise
        return None

    def delete(self, kind: str, name: str) -> None:
        method, action = self._method("delete", kind), f"delete the {kind} {name}"
        try:
            # With no policy, a Job's pods are left running.
            _call(action, method, name=name, namespace=self._namespace, propagation_policy="Background")
        except KubeError as error:
            if error.status != 404:
                raise

    def watch(self, kind: str, label_selector: str, wake: Callable[[], None]) -> NoReturn:
        """Every watch starts from the present, so a version can never be too old."""
        while True:
            try:
                for _ in watch.Watch(return_type="object").stream(
                    self._method("list", kind),
                    namespace=self._namespace,
                    label_selector=label_selector,
                    timeout_seconds=_WATCH_SECONDS,
                    _request_timeout=(5, _WATCH_SECONDS + 30),
                ):
                    wake()
            except (client.ApiException, HTTPError) as error:
                log.debug("The watch on %ss broke: %s", kind, error)
            time.sleep(_RETRY_SECONDS)

    def _method(self, verb: str, kind: str) -> Any:
        return getattr(self._batch if kind == "job" else self._core, f"{verb}_namespaced_{kind}")


def _call(action: str, method: Any, **arguments: Any) -> Object:
    try:
        answer: Object = json.loads(method(**arguments, _preload_content=False, _request_timeout=_TIMEOUT_SECONDS).data)
    except client.ApiException as error:
        raise KubeError(f"Kubernetes refused to {action}: {_message(error)}", error.status) from error
    except HTTPError as error:
        raise KubeError(f"Cannot {action}: Kubernetes does not answer ({type(error).__name__}).") from error
    return answer


def _message(error: Any) -> str:
    try:
        return str(json.loads(error.body)["message"])
    except (ValueError, KeyError, TypeError):
        return f"{error.status} {error.reason}"
