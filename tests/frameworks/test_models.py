"""Ten unlike models from torchvision, timm and Transformers, on two ranks, against a loop with torch's own DDP."""

import multiprocessing
from functools import partial

import numpy as np
import pytest
import timm
import torch
import torch.distributed as dist
import transformers
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn import functional
from torchvision import models

from oarlock_trainer.api import Score, Splits, Task
from oarlock_trainer.data.loading.sample_order import Order
from oarlock_trainer.tasks.vision.model_outputs import main_output
from support.trainer.ranks import train

RANKS, STEPS, BATCH, SEED, CLASSES, RATE = 2, 6, 8, 3, 5, 0.002
TRAIN, VALIDATION = 30, 9  # the fourth step is short
SMALL = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2, "intermediate_size": 32}


def images(side):
    return lambda count, generator: torch.randn(count, 3, side, side, generator=generator)


def tokens(count, generator):
    return torch.randint(1, 50, (count, 12), generator=generator)


def sound(count, generator):
    return torch.randn(count, 400, generator=generator)


def wav2vec2():
    """It drops whole layers, masks with NumPy's generator, has weight norm, and freezes its first layers."""
    convolutions = {"conv_dim": (8, 8), "conv_stride": (4, 4), "conv_kernel": (8, 8), "num_conv_pos_embeddings": 4}
    config = transformers.Wav2Vec2Config(
        **SMALL, **convolutions, num_conv_pos_embedding_groups=2, layerdrop=0.4, mask_time_length=2, num_labels=CLASSES
    )
    (model := transformers.Wav2Vec2ForSequenceClassification(config)).freeze_feature_encoder()
    return model


def bert():
    """In evaluation mode, as `from_pretrained` gives it, and with reentrant checkpointing."""
    model = transformers.BertForSequenceClassification(
        transformers.BertConfig(vocab_size=50, num_labels=CLASSES, **SMALL)
    )
    model.gradient_checkpointing_enable({"use_reentrant": True})
    return model.eval()


def llama():
    config = transformers.LlamaConfig(vocab_size=50, tie_word_embeddings=True, use_cache=False, **SMALL)
    return transformers.LlamaForCausalLM(config)


def mixtral():
    config = transformers.MixtralConfig(
        vocab_size=50, num_key_value_heads=2, num_local_experts=4, num_labels=CLASSES, pad_token_id=0, **SMALL
    )
    return transformers.MixtralForSequenceClassification(config)


from_timm = partial(timm.create_model, num_classes=CLASSES)
MODELS = {
    "torchvision resnet18": (partial(models.resnet18, num_classes=CLASSES), images(64)),
    "torchvision googlenet": (partial(models.googlenet, num_classes=CLASSES, init_weights=True), images(64)),
    "torchvision swin": (
        partial(models.SwinTransformer, [4, 4], 8, [2, 2], [1, 2], [4, 4], num_classes=CLASSES),
        images(32),
    ),
    "timm efficientnet": (partial(from_timm, "test_efficientnet", drop_path_rate=0.2), images(64)),
    "timm levit": (partial(from_timm, "levit_128s", img_size=64, depth=(1, 1, 1)), images(64)),
    "timm nfnet": (partial(from_timm, "test_nfnet"), images(64)),
    "transformers wav2vec2": (wav2vec2, sound),
    "transformers bert": (bert, tokens),
    "transformers llama": (llama, tokens),
    "transformers mixtral": (mixtral, tokens),
}


class Rows:
    def __init__(self, name, count):
        generator = torch.Generator().manual_seed(count)
        self.inputs, self.labels = (
            MODELS[name][1](count, generator),
            torch.randint(CLASSES, [count], generator=generator),
        )

    def __len__(self):
        return len(self.labels)

    def batch(self, indices):
        return self.inputs[indices], self.labels[indices]


def mean_loss(model, inputs, labels):
    logits = main_output(outputs := model(inputs))
    if logits.ndim == 3:
        return functional.cross_entropy(logits[:, :-1].flatten(0, 1), inputs[:, 1:].flatten())
    heads = [head for head in outputs[1:] if head is not None] if hasattr(outputs, "aux_logits1") else []
    return functional.cross_entropy(logits, labels) + sum(
        0.3 * functional.cross_entropy(head, labels) for head in heads
    )


class Zoo(Task):
    def __init__(self, context, name):
        self.name = name

    def samples(self):
        return Splits(Rows(self.name, TRAIN), Rows(self.name, VALIDATION))

    def model(self):
        return MODELS[self.name][0]()

    def score(self, model, batch):
        return Score(mean_loss(model, *batch) * len(batch[0]))


def seed(number):
    torch.manual_seed(number)
    np.random.seed(number)


def plain_rank(rank, folder):
    """Of Oarlock it takes only the sample order, and the seed of each rank's dropout."""
    torch.set_num_threads(1)
    dist.init_process_group("gloo", f"file://{folder}/meeting", rank=rank, world_size=RANKS)
    for name, (build, _) in MODELS.items():
        seed(SEED)
        model, rows, order = build().train(), Rows(name, TRAIN), Order(samples=TRAIN, batch_size=BATCH, seed=SEED)
        wrapped = nn.parallel.DistributedDataParallel(model, find_unused_parameters="wav2vec2" in name)
        optimizer = torch.optim.SGD(model.parameters(), RATE, momentum=0.9, weight_decay=5e-4)
        seed(SEED + 1_000_003 * (rank + 1))
        for step in range(1, STEPS + 1):
            mean_loss(wrapped, *rows.batch(np.array_split(order.batch(step), RANKS)[rank])).backward()
            optimizer.step()
            optimizer.zero_grad()
        if not rank:
            with torch.no_grad():
                loss = mean_loss(model.eval(), *Rows(name, VALIDATION).batch(range(VALIDATION)))
            save_file({key: item.clone() for key, item in model.state_dict().items()} | {"loss": loss}, folder / name)
    dist.barrier()
    dist.destroy_process_group()  # or Gloo's threads may abort the exit


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder, spawning = tmp_path_factory.mktemp("plain"), multiprocessing.get_context("spawn")
    processes = [spawning.Process(target=plain_rank, args=(rank, folder)) for rank in range(RANKS)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GLOO_SOCKET_IFNAME", "lo")
        for process in processes:
            process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * RANKS
    return folder


@pytest.mark.parametrize("name", MODELS)
def test_it_matches_plain_ddp(tmp_path, plain, name):
    spec = {"task": f"{__name__}:Zoo", "taskArgs": {"name": name}, "ranks": RANKS, "steps": STEPS, "batchSize": BATCH}
    recipe = {"seed": SEED, "optimizer": {"lr": RATE}, "schedule": {"name": "constant", "warmup": 0}}
    run, expected = train(tmp_path, spec | recipe | {"evaluate": {"every": 2}}), load_file(plain / name)
    found, loss = run.weights(), expected.pop("loss").item()
    furthest = max((found[key].double() - expected[key].double()).abs().max().item() for key in expected)
    print(f"{name}: weights within {furthest:.1e}, val/loss {run.metric('val/loss')[STEPS]:.6f} against {loss:.6f}")
    torch.testing.assert_close(found, expected, rtol=1e-4, atol=1e-5)
    assert run.metric("val/loss")[STEPS] == pytest.approx(loss, rel=1e-4)
