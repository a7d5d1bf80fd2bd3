import json

import pytest

from oarlock_operator.kube.backend import KubeBackend
from oarlock_operator.settings import KubeSettings
from support.backend_contract import BackendContract, assignment, remove_fully


class TestKubeBackend(BackendContract):
    @pytest.fixture
    def new_backend(self, namespace):
        installed = namespace.operator_settings()
        settings = KubeSettings(
            namespace=namespace.name,
            instance="contract",  # the installed operator leaves these alone
            trainer_image=installed["OARLOCK_TRAINER_IMAGE"],
            trainer_env=json.loads(installed["OARLOCK_TRAINER_ENV"]),
            storage_secret=installed["OARLOCK_STORAGE_SECRET"],
        )
        return lambda: KubeBackend(settings, platform_url="http://127.0.0.1:1")

    @pytest.fixture
    def assign(self, new_backend, namespace, digits_uri):
        made = []

        def assign(dataset=digits_uri, **fields):
            made.append(assignment(storage="/tmp/storage", dataset=dataset or f"{digits_uri}-missing", **fields))
            return made[-1]

        yield assign
        for item in made:
            remove_fully(new_backend(), item)
            namespace.await_nothing_left(item.plan.job_id)
