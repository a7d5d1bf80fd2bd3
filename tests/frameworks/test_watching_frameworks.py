"""Lightning and Hugging Face's `Trainer`, with their default loggers, folders and bars."""

from support.inputs.scripts import script_job

LIGHTNING = """
    import lightning, torch
    from torch.utils.data import DataLoader

    class Model(lightning.LightningModule):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.Linear(4, 1)

        def training_step(self, batch):
            self.log("train_loss", loss := self.layer(batch).square().mean())
            return loss

        def validation_step(self, batch):
            self.log("val_loss", self.layer(batch).square().mean(), sync_dist=True)

        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), 0.01)

    data = DataLoader(torch.randn(200, 4), 2)
    lightning.Trainer(max_epochs=2, devices=2, strategy="ddp").fit(Model(), data, data)
"""
TRAINER = """
    import torch
    from transformers import Trainer, TrainingArguments

    class Model(torch.nn.Linear):
        steps = 0

        def forward(self, x, labels):
            self.steps += self.training
            return {"loss": super().forward(x).square().mean() * (float("nan") if self.steps > 25 else 1)}

    data = [{"x": torch.randn(4), "labels": 0} for _ in range(16)]
    arguments = TrainingArguments(
        max_steps=40, logging_steps=10, eval_strategy="steps", use_cpu=True, report_to=os.environ["REPORT_TO"]
    )
    Trainer(Model(4, 1), arguments, train_dataset=data, eval_dataset=data).train()
"""


def steps(up, job, name):
    return [point.step for point in up.client.metrics(job.id, name=name)]


def test_lightning_starts_its_own_ranks_and_gets_charts_and_a_bar(up, tmp_path):
    job = up.run(script_job(tmp_path, LIGHTNING, ranks=2, nodes=1, launch="perPod"))
    assert (job.phase, job.step, job.total_steps) == ("Succeeded", 100, 100), up.log(job)
    assert steps(up, job, "train/loss") == steps(up, job, "val/loss") == [49, 99]
    assert "Starting with 2 processes" in up.log(job)
    assert "Epoch 1: 100%" in up.log(job)


def test_trainer_gets_each_point_once_and_cannot_hide_a_nan_loss(up, tmp_path):
    variables = {"REPORT_TO": "tensorboard", "HF_HUB_OFFLINE": 1, "HF_HUB_DISABLE_TELEMETRY": 1}
    job = up.run(script_job(tmp_path, TRAINER, env=variables))
    assert (job.phase, job.step, job.total_steps) == ("Succeeded", 40, 40), up.log(job)
    assert steps(up, job, "train/loss") == steps(up, job, "val/loss") == [10, 20]
    assert steps(up, job, "train/lr") == [10, 20, 30, 40]
    assert not [name for name in job.metrics if "runtime" in name]
    assert [finding.code for finding in job.findings] == ["Diverged"]
    assert {"train/loss", "val/loss"} <= set(job.not_finite)
