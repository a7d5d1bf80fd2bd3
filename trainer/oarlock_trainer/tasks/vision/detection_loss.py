"""From a detector's grid to its loss, and to boxes. A box is left, top, right and bottom, in the view's pixels."""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

_USUAL_CELLS = 4  # a box's side when its outputs are 0
_MOST_LOG_SIDE = 6
_REACH_SHARE, _REACH_CELLS = 0.2, (0.5, 2.5)
_BOX_WEIGHT = 2.0
_MOST_CANDIDATES, _MOST_FOUND = 1000, 100
_SAME_OBJECT_IOU = 0.55


class Grid(NamedTuple):
    centres: Tensor
    """(cells, 2)"""
    cell: Tensor
    """Its width and height."""
    boxes: Tensor
    """(batch, cells, 4)"""
    logits: Tensor
    """(batch, cells, classes)"""


class Found(NamedTuple):
    """The most confident first."""

    boxes: NDArray[np.float32]
    labels: NDArray[np.int64]
    confidences: NDArray[np.float32]


def read_grid(outputs: Tensor, height: int, width: int) -> Grid:
    """Each cell gives its box's centre, in cells from its own, and the logarithms of its sides."""
    rows, columns = outputs.shape[2:]
    cell = torch.stack([outputs.new_full((), side, dtype=torch.float32) for side in (width / columns, height / rows)])
    places = (torch.arange(count, device=outputs.device) + 0.5 for count in (columns, rows))
    centres = torch.stack(torch.meshgrid(*places, indexing="xy"), 2).flatten(0, 1) * cell
    values = outputs.float().flatten(2).transpose(1, 2)
    middles, halves = (
        centres + values[..., :2] * cell,
        values[..., 2:4].clamp(max=_MOST_LOG_SIDE).exp() * cell * _USUAL_CELLS / 2,
    )
    return Grid(centres, cell, torch.cat([middles - halves, middles + halves], 2), values[..., 4:])


def overlap(one: Tensor, other: Tensor) -> tuple[Tensor, Tensor]:
    """IoU, and generalised IoU."""

    def area(low: Tensor, high: Tensor) -> Tensor:
        sides = (high - low).clamp(min=0)
        return sides[..., 0] * sides[..., 1]

    (one_low, one_high), (other_low, other_high) = one.split(2, -1), other.split(2, -1)
    shared = area(torch.maximum(one_low, other_low), torch.minimum(one_high, other_high))
    union = area(one_low, one_high) + area(other_low, other_high) - shared + 1e-6
    hull = area(torch.minimum(one_low, other_low), torch.maximum(one_high, other_high)) + 1e-6
    return shared / union, shared / union - 1 + union / hull


def grid_loss(grid: Grid, counts: Tensor, objects: Tensor) -> tuple[Tensor, Tensor]:
    """The sum, and what it is a sum over. `objects` holds each image's `counts` rows of class and box, then its
    crowds, and then zeros.

    The cells near an object's centre learn its box, and learn as their score how well they have found it. The other
    cells in a crowd learn nothing about its class.
    """
    is_object, nearest = _assign(grid, counts, objects[..., 1:])
    wanted = objects.gather(1, nearest[..., None].expand(-1, -1, objects.shape[2]))
    iou, generalised = overlap(grid.boxes, wanted[..., 1:])
    quality = torch.zeros_like(grid.logits).scatter_(2, wanted[..., :1].long(), (iou.detach() * is_object)[..., None])
    misjudged = functional.binary_cross_entropy_with_logits(grid.logits, quality, reduction="none")
    is_judged = ~_in_crowds(grid, counts, objects) | (quality > 0)
    focal = (misjudged * (grid.logits.sigmoid() - quality).square() * is_judged).sum((1, 2))
    is_readable = counts >= 0
    return (focal * is_readable).sum() + _BOX_WEIGHT * (
        (1 - generalised) * is_object
    ).sum(), is_object.sum() + is_readable.sum()


@torch.no_grad()
def _assign(grid: Grid, counts: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor]:
    middles, sides = (boxes[..., :2] + boxes[..., 2:]) / 2, boxes[..., 2:] - boxes[..., :2]
    reach = (_REACH_SHARE * sides / grid.cell).clamp(*_REACH_CELLS) * grid.cell
    across, down = ((grid.centres[:, axis, None] - middles[:, None, :, axis]).abs() for axis in (0, 1))
    is_real = torch.arange(boxes.shape[1], device=boxes.device) < counts[:, None, None]
    is_near = (across <= reach[:, None, :, 0]) & (down <= reach[:, None, :, 1]) & is_real
    distance, nearest = (across + down).masked_fill_(~is_near, torch.inf).min(2)
    return distance.isfinite(), nearest


@torch.no_grad()
def _in_crowds(grid: Grid, counts: Tensor, objects: Tensor) -> Tensor:
    """(batch, cells, classes)"""
    is_crowd = torch.arange(objects.shape[1], device=objects.device) >= counts[:, None]
    classes = (objects[..., :1] == torch.arange(grid.logits.shape[2], device=objects.device)) & is_crowd[..., None]
    left, top, right, bottom = objects[:, None, :, 1:].unbind(3)
    x, y = grid.centres[..., None].unbind(1)
    return ((left < x) & (x < right) & (top < y) & (y < bottom)).float() @ classes.float() > 0


def find_objects(grid: Grid, *, least_confidence: float) -> list[Found]:
    classes = grid.logits.shape[2]
    scores = grid.logits.flatten(1).sigmoid().nan_to_num(0)
    confidences, places = scores.topk(min(_MOST_CANDIDATES, scores.shape[1]))
    boxes = grid.boxes.gather(1, (places // classes)[..., None].expand(-1, -1, 4)).nan_to_num(0)
    images = zip(*(values.cpu().numpy() for values in (boxes, places % classes, confidences)), strict=True)
    return [_suppress(Found(*image), least_confidence) for image in images]


def _suppress(candidates: Found, least_confidence: float) -> Found:
    boxes, labels, confidences = candidates
    rectangles = np.concatenate([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]], 1).tolist()
    kept = cv2.dnn.NMSBoxesBatched(
        rectangles, confidences.tolist(), labels.tolist(), least_confidence, _SAME_OBJECT_IOU
    )
    chosen = np.sort(np.asarray(kept, np.int64).reshape(-1))[:_MOST_FOUND]
    return Found(boxes[chosen], labels[chosen], confidences[chosen])
