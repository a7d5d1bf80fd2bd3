"""The models that a spec can name. Each is a plain `nn.Module`, so its weights load without Oarlock."""

from torch import nn

from oarlock.spec.model import TORCHVISION, ConvnetArgs, MlpArgs, Model, Resnet9Args
from oarlock_trainer.models.cifar import cifar10_quick, resnet9
from oarlock_trainer.models.small import ImageShape, convnet, mlp
from oarlock_trainer.models.zoo import from_torchvision

__all__ = ["ImageShape", "build_model"]


def build_model(spec: Model, shape: ImageShape, classes: int) -> nn.Module:
    if spec.name == "convnet":
        return convnet(shape, classes, ConvnetArgs.model_validate(spec.args))
    if spec.name == "mlp":
        return mlp(shape, classes, MlpArgs.model_validate(spec.args))
    if spec.name == "resnet9":
        return resnet9(shape, classes, Resnet9Args.model_validate(spec.args))
    if spec.name == "cifar10_quick":
        return cifar10_quick(shape, classes)
    return from_torchvision(spec.name.removeprefix(TORCHVISION), spec.args, shape, classes)
