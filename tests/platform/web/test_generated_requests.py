"""Schemathesis makes requests from the OpenAPI document, valid and not. None may get a 500."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from support.cli import TOKEN
from support.stage import OPERATOR_TOKEN, bearer, line, point, progress, staged

pytestmark = pytest.mark.full

EXAMPLES = int(os.environ.get("OARLOCK_TEST_EXAMPLES", "12"))

schemathesis.serializer.alias("application/gzip", "application/octet-stream")


@pytest.mark.timeout(3600 if EXAMPLES > 12 else 300)
def test_no_request_gets_a_500(postgres, tmp_path):
    with staged(postgres.new_database(), tmp_path) as stage:
        attempt = stage.start()
        attempt.report(metrics=[point(1, 1)], logs=[line("a")], progress=progress(1))
        attempt.save(1)
        schema = schemathesis.openapi.from_dict(stage.anonymous.get("/openapi.json", headers=bearer(TOKEN)).json())
        operations = [result.ok() for result in schema.get_all_operations()]
        assert len(operations) > 40
        for operation in sorted(
            operations, key=lambda operation: (operation.method == "delete", "operator" in operation.path)
        ):
            token = (
                OPERATOR_TOKEN
                if "/operator/" in operation.path
                else attempt.token
                if "/reports" in operation.path
                else TOKEN
            )
            try_operation(stage, operation, token, {"id": attempt.job_id, "project": "default"})


def try_operation(stage, operation, token, known):
    cases = st.one_of(*(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))

    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(cases, st.booleans())
    def call(case, names_what_exists):
        for name in (case.path_parameters or {}).keys() & known.keys() if names_what_exists else ():
            case.path_parameters[name] = known[name]
        if isinstance(case.query, dict):
            case.query.pop("wait", None)
        if operation.path.endswith("/stacks"):  # no rank is there to answer
            case.query = {"wait": 0}
        answer = case.call(base_url=stage.url, headers=bearer(token), allow_redirects=False)
        assert answer.status_code < 500, (operation.label, case.as_curl_command(), answer.text)

    call()
