"""The models that a spec can name. Each is a plain `nn.Module`, so its weights load without Oarlock."""

from torch import nn

from oarlock.spec.fields.model import ConvnetArgs, CrnnArgs, MlpArgs, Model, Resnet9Args, YoloArgs
from oarlock_trainer.models.cifar import cifar10_quick, resnet9
from oarlock_trainer.models.crnn import Crnn
from oarlock_trainer.models.small import ImageShape, convnet, mlp
from oarlock_trainer.models.yolo import Yolo
from oarlock_trainer.models.zoo import from_zoo
from oarlock_trainer.runtime import user_code

__all__ = ["ImageShape", "build_model"]


def build_model(spec: Model, shape: ImageShape, classes: int) -> nn.Module:
    match spec.name:
        case "convnet":
            return convnet(shape, classes, ConvnetArgs.model_validate(spec.args))
        case "mlp":
            return mlp(shape, classes, MlpArgs.model_validate(spec.args))
        case "resnet9":
            return resnet9(shape, classes, Resnet9Args.model_validate(spec.args))
        case "cifar10_quick":
            return cifar10_quick(shape, classes)
        case "crnn":
            return Crnn(shape, classes, CrnnArgs.model_validate(spec.args))
        case "yolo":
            return Yolo(shape, classes, YoloArgs.model_validate(spec.args))
    return from_zoo(spec, shape, classes) if spec.is_from_zoo else _own(spec, shape, classes)


def _own(spec: Model, shape: ImageShape, classes: int) -> nn.Module:
    offered = {
        **dict.fromkeys(("num_classes", "classes", "n_classes"), classes),
        **dict.fromkeys(("in_channels", "in_chans"), shape.channels),
        "input_shape": tuple(shape),
    }
    model: nn.Module = user_code.call(spec.name, user_code.find(spec.name), args=spec.args, offered=offered)
    return model
