"""Each program is told where the others are, on the trial servers and on the user's own."""

import json

import pytest

from oarlock import __version__

PRODUCTION = {
    "auth.existingSecret": "tokens",
    "database.existingSecret": "db",
    "storage.uri": "s3://bucket/oarlock",
    "storage.existingSecret": "keys",
    "storage.endpoint": "https://s3.example.com",
    "storage.region": "eu-west-3",
}
INGRESS = {"ingress.enabled": True, "ingress.host": "oarlock.example.com"}


def trainer_env(release):
    return json.loads(release.env("operator")["OARLOCK_TRAINER_ENV"])


def test_by_default_everything_points_at_the_trial_servers(chart):
    release = chart.render({})
    database = {
        "OARLOCK_DATABASE_URL": "postgresql://oarlock@oarlock-postgres.ml.svc:5432/oarlock",
        "PGPASSWORD": ("oarlock-postgres", "password"),
    }
    store = {
        "AWS_ENDPOINT_URL": "http://oarlock-storage.ml.svc:8333",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    assert release.env("migrate") == database
    assert release.env("api").items() >= (database | store | {"OARLOCK_CREATE_BUCKET": "true"}).items()
    assert release.container("api")["envFrom"] == [{"secretRef": {"name": "oarlock-storage-keys"}}]
    assert trainer_env(release) == store


def test_with_the_users_own_servers_the_chart_starts_and_generates_nothing(chart):
    release = chart.render(PRODUCTION)
    store = {"AWS_ENDPOINT_URL": "https://s3.example.com", "AWS_DEFAULT_REGION": "eu-west-3"}
    assert not {item["kind"] for item in release.values()} & {"StatefulSet", "Secret"}
    assert release.env("migrate") == {"OARLOCK_DATABASE_URL": ("db", "url")}
    assert release.env("api") == {
        "OARLOCK_PROJECT_KEYS": "own",
        "OARLOCK_NAMESPACE": "ml",
        "OARLOCK_DATABASE_URL": ("db", "url"),
        "OARLOCK_STORAGE": "s3://bucket/oarlock",
        "OARLOCK_ADMIN_TOKEN": ("tokens", "adminToken"),
        "OARLOCK_OPERATOR_TOKEN": ("tokens", "operatorToken"),
        "OARLOCK_START_TIMEOUT_SECONDS": "900",
        "OARLOCK_UPLOAD_SPACE": "20Gi",
        "OARLOCK_PATIENCE_SECONDS": "900",
        "OARLOCK_MAX_QUEUED_JOBS": "10000",
        **store,
    }
    assert release.container("api")["envFrom"] == [{"secretRef": {"name": "keys"}}]
    assert release.env("operator")["OARLOCK_STORAGE_SECRET"] == "keys"
    assert release.env("operator")["OARLOCK_OPERATOR_TOKEN"] == ("tokens", "operatorToken")
    assert trainer_env(release) == store


def test_a_bucket_without_a_secret_is_left_to_the_service_accounts(chart):
    release = chart.render({"storage.uri": "s3://bucket"})
    assert "envFrom" not in release.container("api")
    assert "OARLOCK_STORAGE_SECRET" not in release.env("operator")
    assert release.pods()["api"]["serviceAccountName"] == "oarlock-api"
    assert trainer_env(release) == {}


def test_the_operator_is_told_how_to_start_trainers(chart):
    values = {"service.port": 81, "images.pullPolicy": "Always", "images.pullSecrets": ["a", "b"]}
    release = chart.render(values, name="blue", namespace="007")
    assert {"Service/blue-oarlock", "ServiceAccount/blue-oarlock-trainer"} <= set(release)
    expected = {
        "OARLOCK_URL": "http://blue-oarlock.007.svc:81",
        "OARLOCK_NAMESPACE": "007",
        "OARLOCK_INSTANCE": "blue",
        "OARLOCK_TRAINER_IMAGE": f"registry.example.com/oarlock-trainer:{__version__}",
        "OARLOCK_TRAINER_PULL_POLICY": "Always",
        "OARLOCK_TRAINER_PULL_SECRETS": '["a","b"]',
        "OARLOCK_TRAINER_SERVICE_ACCOUNT": "blue-oarlock-trainer",
    }
    assert release.env("operator").items() >= expected.items()


@pytest.mark.parametrize(
    ("given", "rendered"),
    [(4194304, "4194304"), (0, "0"), (False, "false"), ("^lo,docker", "^lo,docker"), ("$(TOKEN)", "$$(TOKEN)")],
)
def test_a_trainers_variable_arrives_as_the_text_that_was_written(chart, given, rendered):
    assert trainer_env(chart.render({"trainer.env.NCCL_X": given}))["NCCL_X"] == rendered


def test_an_ingress_lets_large_uploads_through_and_is_believed_about_tls(chart):
    timeout = "nginx.ingress.kubernetes.io/proxy-read-timeout"
    release = chart.render(INGRESS | {"ingress.annotations": {timeout: "90"}})
    annotations = release["Ingress/oarlock-api"]["metadata"]["annotations"]
    assert annotations["nginx.ingress.kubernetes.io/proxy-body-size"] == "0"
    assert annotations[timeout] == "90"
    assert release.env("api")["FORWARDED_ALLOW_IPS"] == "*"


def test_releases_of_one_name_in_two_namespaces_share_no_cluster_object(chart):
    first, second = (chart.render({}, namespace=namespace) for namespace in ("a", "b"))
    assert not [key for key in first.keys() & second.keys() if key.startswith(("Cluster", "Validating"))]


@pytest.mark.parametrize(
    ("values", "url", "secret"),
    [
        ({}, "port-forward service/oarlock 8080:80", "oarlock-tokens"),
        (PRODUCTION | INGRESS | {"ingress.tlsSecret": "cert"}, "OARLOCK_URL=https://oarlock.example.com", "tokens"),
    ],
)
def test_the_notes_say_how_to_get_the_url_and_the_token(chart, values, url, secret):
    notes = chart.notes(values)
    assert url in notes
    assert f"kubectl --namespace ml get secret {secret} " in notes


@pytest.mark.parametrize("price", [0, 2.5])
def test_the_price_of_a_gpu_hour_reaches_the_api(chart, price):
    assert float(chart.render({"usage.gpuHourPrice": price}).env("api")["OARLOCK_GPU_HOUR_PRICE"]) == price
