import json
import subprocess

CLAIM = {
    "apiVersion": "v1",
    "kind": "PersistentVolumeClaim",
    "metadata": {"name": "cache"},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}


def test_on_a_volume_the_cache_outlives_the_job(namespace, client, digits_uri):
    def upgrade(claim):
        namespace.upgrade("--reuse-values", "--set", f"trainer.cache.existingClaim={claim}")

    def cache_line():
        job = client.wait(
            client.submit({"model": "mlp", "dataset": digits_uri, "gpus": 0, "steps": 5}).id, timeout_seconds=120
        )
        assert job.phase == "Succeeded", job.message
        return next(line.text for line in client.logs(job.id) if line.text.startswith("Cache:"))

    subprocess.run(
        ["kubectl", "--namespace", namespace.name, "create", "-f", "-"], input=json.dumps(CLAIM).encode(), check=True
    )
    upgrade("cache")
    try:
        assert "already" not in cache_line()
        assert "already there" in cache_line()
    finally:
        upgrade("")
