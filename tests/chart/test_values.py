"""Every value either changes what is installed, or is refused in words that say what to set."""

import json

import pytest

from oarlock import __version__

INGRESS = {"ingress.enabled": True, "ingress.host": "oarlock.example.com"}
OWN_S3 = {"storage.uri": "s3://bucket"}
OWN_DATABASE = {"database.existingSecret": "db"}
MONITOR = {"metrics.existingSecret": "mine", "metrics.serviceMonitor.enabled": True}
POOL = {"name": "a", "nodeSelector": {"pool": "a"}, "gpusPerNode": 4, "maxNodes": 2}
SSO = {"sso.issuer": "https://id.example.com", "sso.clientId": "oarlock", "publicUrl": "https://ml.example.com"}
GROUP_ROLE = {"group": "ml", "project": "vision", "role": "member"}
MINIO = {"storage.uri": "s3://bucket", "storage.endpoint": "http://minio:9000", "storage.existingSecret": "s3"}
RESOURCES = {"limits": {"memory": "777Mi"}}

# value: (a setting, the object that it must reach, text that must appear there, the values that it depends on)
EFFECTS = {
    "images.controlPlane.repository": ("r.example.com:5000/c", "Deployment/oarlock-api", f":5000/c:{__version__}", {}),
    "images.controlPlane.tag": ("v7", "Deployment/oarlock-api", "oarlock-control-plane:v7", {}),
    "images.trainer.repository": ("r.example.com/t", "Deployment/oarlock-operator", f".com/t:{__version__}", {}),
    "images.trainer.tag": ("v7", "Deployment/oarlock-operator", "oarlock-trainer:v7", {}),
    "images.pullPolicy": ("Never", "StatefulSet/oarlock-storage", '"imagePullPolicy": "Never"', {}),
    "images.pullSecrets": (["pull"], "Deployment/oarlock-api", '"imagePullSecrets": [{"name": "pull"}]', {}),
    "auth.existingSecret": ("mine", "Deployment/oarlock-api", '"name": "mine", "key": "adminToken"', {}),
    "publicUrl": ("https://ml.example.com", "Deployment/oarlock-api", '"https://ml.example.com"', INGRESS),
    "sso.issuer": ("https://id.example.com/a", "Deployment/oarlock-api", '"https://id.example.com/a"', SSO),
    "sso.clientId": ("0123", "Deployment/oarlock-api", 'SSO_CLIENT_ID", "value": "0123"', SSO),
    "sso.existingSecret": ("mine", "Deployment/oarlock-api", '"name": "mine", "key": "clientSecret"', SSO),
    "sso.roles": ([GROUP_ROLE], "Deployment/oarlock-api", 'SSO_ROLES", "value": "[{', SSO),
    "sso.adminGroups": (["ops"], "Deployment/oarlock-api", 'SSO_ADMIN_GROUPS", "value": "[', SSO),
    "sso.allowedGroups": (["staff"], "Deployment/oarlock-api", 'SSO_ALLOWED_GROUPS", "value": "[', SSO),
    "sso.groupsClaim": ("roles", "Deployment/oarlock-api", 'SSO_GROUPS_CLAIM", "value": "roles"', SSO),
    "sso.nameClaim": ("upn", "Deployment/oarlock-api", 'SSO_NAME_CLAIM", "value": "upn"', SSO),
    "sso.scopes": (["openid"], "Deployment/oarlock-api", 'SSO_SCOPES", "value": "[', SSO),
    "sso.cliFlow": ("browser", "Deployment/oarlock-api", 'SSO_CLI_FLOW", "value": "browser"', SSO),
    "sso.recheckSeconds": (77, "Deployment/oarlock-api", 'SSO_RECHECK_SECONDS", "value": "77"', SSO),
    "sso.outageSeconds": (7776000, "Deployment/oarlock-api", 'SSO_OUTAGE_SECONDS", "value": "7776000"', SSO),
    "database.existingSecret": ("mine", "Deployment/oarlock-api", '"name": "mine", "key": "url"', {}),
    "database.existingSecretKey": ("uri", "Deployment/oarlock-api", '"name": "db", "key": "uri"', OWN_DATABASE),
    "database.trial.image": ("mirror/pg:17", "StatefulSet/oarlock-postgres", '"image": "mirror/pg:17"', {}),
    "database.trial.existingSecret": ("mine", "StatefulSet/oarlock-postgres", '"secretName": "mine"', {}),
    "database.trial.size": ("3Gi", "StatefulSet/oarlock-postgres", '"storage": "3Gi"', {}),
    "database.trial.storageClass": ("ssd", "StatefulSet/oarlock-postgres", '"storageClassName": "ssd"', {}),
    "database.trial.resources": (RESOURCES, "StatefulSet/oarlock-postgres", "777Mi", {}),
    "storage.uri": ("s3://bucket/a", "Deployment/oarlock-api", '"s3://bucket/a"', {}),
    "storage.existingSecret": ("mine", "StatefulSet/oarlock-storage", '"name": "mine"', {}),
    "storage.endpoint": ("https://s3.example.com", "Deployment/oarlock-api", "https://s3.example.com", OWN_S3),
    "storage.region": ("eu-west-3", "Deployment/oarlock-api", "eu-west-3", OWN_S3),
    "storage.sts": (True, "Deployment/oarlock-api", 'PROJECT_KEYS", "value": "sts"', MINIO),
    "storage.projectsTrustEachOther": (True, "Deployment/oarlock-api", 'PROJECT_KEYS", "value": "shared"', MINIO),
    "storage.trial.image": ("mirror/weed:4", "StatefulSet/oarlock-storage", '"image": "mirror/weed:4"', {}),
    "storage.trial.size": ("3Ti", "StatefulSet/oarlock-storage", '"storage": "3Ti"', {}),
    "storage.trial.storageClass": ("ssd", "StatefulSet/oarlock-storage", '"storageClassName": "ssd"', {}),
    "storage.trial.resources": (RESOURCES, "StatefulSet/oarlock-storage", "777Mi", {}),
    "api.replicas": (3, "Deployment/oarlock-api", '"replicas": 3', {}),
    "api.resources": (RESOURCES, "Deployment/oarlock-api", "777Mi", {}),
    "api.uploadSpace": ("99Gi", "Deployment/oarlock-api", '"sizeLimit": "99Gi"', {}),
    "api.forwardedAllowIps": ("10.0.0.0/8", "Deployment/oarlock-api", '"value": "10.0.0.0/8"', INGRESS),
    "api.env": ({"TZ": "UTC"}, "Deployment/oarlock-api", '{"name": "TZ", "value": "UTC"}', {}),
    "api.serviceAccountAnnotations": ({"role": "a"}, "ServiceAccount/oarlock-api", '{"role": "a"}', {}),
    "operator.resources": (RESOURCES, "Deployment/oarlock-operator", "777Mi", {}),
    "trainer.startTimeoutSeconds": (604800, "Deployment/oarlock-api", '"value": "604800"', {}),
    "trainer.cache.size": ("77Gi", "Deployment/oarlock-operator", '"value": "77Gi"', {}),
    "trainer.cache.existingClaim": ("fast-disk", "Deployment/oarlock-operator", '"value": "fast-disk"', {}),
    "trainer.secrets": (["hub-token"], "Deployment/oarlock-operator", "hub-token", {}),
    "trainer.env": ({"NCCL_DEBUG": "INFO"}, "Deployment/oarlock-operator", "NCCL_DEBUG", {}),
    "trainer.serviceAccountAnnotations": ({"role": "t"}, "ServiceAccount/oarlock-trainer", '{"role": "t"}', {}),
    "trainer.perGpu.cpu": (2.5, "Deployment/oarlock-operator", 'CPU_PER_GPU", "value": "2.5"', {}),
    "trainer.perGpu.memory": ("9Gi", "Deployment/oarlock-operator", 'MEMORY_PER_GPU", "value": "9Gi"', {}),
    "trainer.podTemplate": ({"spec": {"runtimeClassName": "odd"}}, "Deployment/oarlock-operator", "runtimeClass", {}),
    "queue.patienceSeconds": (77, "Deployment/oarlock-api", '"value": "77"', {}),
    "queue.maxQueuedJobs": (100000, "Deployment/oarlock-api", '"value": "100000"', {}),
    "queue.pools": ([POOL], "Deployment/oarlock-operator", "gpusPerNode", {}),
    "usage.gpuHourPrice": (2.75, "Deployment/oarlock-api", '"value": "2.75"', {}),
    "projectNamespaces": (["team"], "ValidatingAdmissionPolicyBinding/oarlock.ml", '["ml", "team"]', {}),
    "customResource.enabled": (False, "Deployment/oarlock-operator", 'OBJECTS", "value": "false"', {}),
    "networkPolicies.enabled": (False, "Deployment/oarlock-operator", 'POLICIES", "value": "false"', {}),
    "metrics.serviceMonitor.enabled": (True, "ServiceMonitor/oarlock-metrics", '"name": "mine"', MONITOR),
    "metrics.serviceMonitor.labels": ({"release": "p"}, "ServiceMonitor/oarlock-metrics", '"release": "p"', MONITOR),
    "metrics.existingSecret": ("mine", "Deployment/oarlock-operator", '"name": "mine", "key": "token"', {}),
    "webhooks.existingSecret": ("mine", "Deployment/oarlock-api", '"name": "mine", "key": "urls"', {}),
    "service.type": ("NodePort", "Service/oarlock", '"type": "NodePort"', {}),
    "service.port": (81, "Service/oarlock", '"port": 81', {}),
    "service.annotations": ({"lb": "internal"}, "Service/oarlock", '{"lb": "internal"}', {}),
    "ingress.enabled": (True, "Ingress/oarlock-api", '"name": "oarlock"', INGRESS),
    "ingress.host": ("ml.example.com", "Ingress/oarlock-api", '"host": "ml.example.com"', INGRESS),
    "ingress.className": ("edge", "Ingress/oarlock-api", '"ingressClassName": "edge"', INGRESS),
    "ingress.tlsSecret": ("cert", "Ingress/oarlock-api", '"secretName": "cert"', INGRESS),
    "ingress.annotations": ({"issuer": "acme"}, "Ingress/oarlock-api", '"issuer": "acme"', INGRESS),
    "privateCa.configMap": ("roots", "Deployment/oarlock-operator", '"value": "roots/ca.crt"', {}),
    "privateCa.key": ("all.pem", "Deployment/oarlock-api", '"key": "all.pem"', {"privateCa.configMap": "roots"}),
    "assignedUserIds": (True, "StatefulSet/oarlock-postgres", "libnss_wrapper.so", {}),
    "nodeSelector": ({"pool": "cpu"}, "StatefulSet/oarlock-postgres", '"nodeSelector": {"pool": "cpu"}', {}),
    "tolerations": ([{"key": "infra"}], "Deployment/oarlock-operator", '"tolerations": [{"key": "infra"}]', {}),
}


def schema_paths(schema, node, prefix=""):
    if (kind := node.get("$ref", "").rpartition("/")[2]) in ("image", "switch"):
        node = schema["definitions"][kind]
    if "properties" not in node or prefix.endswith("podTemplate."):
        return {prefix.rstrip(".")}
    return {
        path for key, child in node["properties"].items() for path in schema_paths(schema, child, f"{prefix}{key}.")
    }


def default_paths(values, prefix=""):
    if not isinstance(values, dict) or not values or prefix.endswith("resources."):
        return {prefix.rstrip(".")}
    return {path for key, child in values.items() for path in default_paths(child, f"{prefix}{key}.")}


def test_the_schema_values_yaml_and_these_tests_know_the_same_values(chart):
    assert schema_paths(chart.schema, chart.schema) == default_paths(chart.defaults) == set(EFFECTS)


@pytest.mark.parametrize("path", EFFECTS)
def test_a_value_has_its_effect(chart, path):
    setting, target, text, others = EFFECTS[path]
    assert text in json.dumps(chart.render({**others, path: setting})[target])


@pytest.mark.parametrize("values", [{}, OWN_DATABASE | OWN_S3 | INGRESS], ids=["trial", "production"])
def test_helm_lint_passes(chart, values):
    result = chart.run("lint", "--strict", values=values)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("section", sorted({path.rpartition(".")[0] for path in EFFECTS} | {"api.resources.limits"}))
def test_an_unknown_key_is_refused(chart, section):
    assert "colour" in chart.refusal({f"{section}.colour".lstrip("."): "red"})


@pytest.mark.parametrize(
    ("path", "setting"),
    [
        ("api.replicas", 0),
        ("api.replicas", 1.5),
        ("api.uploadSpace", "20"),
        ("api.resources.limits.memory", "1GB"),
        ("api.forwardedAllowIps", "proxy.example.com"),
        ("sso.issuer", "http://id.example.com"),
        ("service.port", 65536),
        ("service.type", "ExternalName"),
        ("images.pullPolicy", "Sometimes"),
        ("images.trainer.repository", "registry.example.com/oarlock-trainer:0.1.0"),
        ("trainer.startTimeoutSeconds", 0),
        ("trainer.env.NCCL_DEBUG", ["INFO"]),
        ("storage.uri", "/data"),
        ("storage.endpoint", "s3.example.com"),
        ("database.trial.size", "big"),
        ("database.existingSecret", "postgresql://db.example.com/oarlock"),
        ("ingress.host", "https://oarlock.example.com"),
    ],
)
def test_the_schema_refuses_a_bad_setting(chart, path, setting):
    refusal = chart.refusal({path: setting})
    assert "schema" in refusal
    assert path in refusal.replace("/", ".")


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ({"images.controlPlane.repository": ""}, "set images.controlPlane.repository to $REGISTRY/oarlock-control"),
        ({"images.trainer.repository": ""}, "set images.trainer.repository to $REGISTRY/oarlock-trainer"),
        ({"sso.adminGroups": ["ops"]}, "Set sso.issuer"),
        (SSO | {"sso.clientId": ""}, "Set sso.clientId"),
        (SSO | INGRESS | {"publicUrl": ""}, "Set publicUrl"),
        (SSO | {"sso.issuer": "https://accounts.google.com"}, "Set sso.groupsClaim to hd"),
        ({"ingress.enabled": True}, "Set ingress.host"),
        ({"ingress.host": "oarlock.example.com"}, "Set ingress.enabled"),
        ({"storage.endpoint": "https://s3.example.com"}, "Set storage.uri"),
        ({"storage.region": "eu-west-3"}, "Set storage.uri"),
        ({"database.existingSecretKey": "uri"}, "Set database.existingSecret"),
        (OWN_S3 | {"storage.trial.size": "1Gi"}, "storage.trial.size has no effect with storage.uri"),
        (OWN_DATABASE | {"database.trial.size": "1Gi"}, "database.trial.size has no effect with database.existing"),
        ({"trainer.env.AWS_SECRET_ACCESS_KEY": "x"}, "Set storage.existingSecret instead"),
        ({"api.env.AWS_ENDPOINT_URL": "x"}, "Set storage.endpoint instead"),
        ({"trainer.env.OARLOCK_URL": "x"}, "trainer.env may not hold OARLOCK_URL"),
    ],
)
def test_a_missing_or_idle_value_is_refused_with_advice(chart, values, advice):
    assert advice in chart.refusal(values)


@pytest.mark.parametrize("name", ["a" * 36, "1st", "a.b"])
def test_a_release_name_that_kubernetes_would_refuse_is_refused_first(chart, name):
    assert "Choose a release name" in chart.refusal({}, name=name)
