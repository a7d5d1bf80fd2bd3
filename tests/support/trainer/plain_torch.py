"""What a user would write to use a downloaded model without Oarlock."""

import gzip
from itertools import pairwise

import numpy as np
import torch
from torch import nn


def read_idx(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    shape = np.frombuffer(content, ">u4", content[3], 4)
    return torch.tensor(np.frombuffer(content, np.uint8, offset=4 + 4 * len(shape)).reshape(shape))


def plain_convnet(*, channels, pools, classes, width=32):
    layers, widths = [], [channels, width, 2 * width, 4 * width, 4 * width]
    for stage, (inputs, outputs) in enumerate(pairwise(widths)):
        layers += [nn.Conv2d(inputs, outputs, 3, padding=1, bias=False), *[nn.MaxPool2d(2)] * (stage < pools)]
        layers += [nn.BatchNorm2d(outputs), nn.ReLU()]
    return nn.Sequential(*layers, nn.AdaptiveMaxPool2d(1), nn.Flatten(), nn.Dropout(0), nn.Linear(4 * width, classes))


@torch.no_grad()
def accuracy(model, preprocessing, grey_images, labels):
    inputs = (grey_images[:, None] / 255 - preprocessing["mean"][0]) / preprocessing["std"][0]
    predicted = torch.cat([model.eval()(batch).argmax(1) for batch in inputs.split(250)])
    return (predicted == labels).sum().item() / len(labels)
