"""Finds the scores in what a model gives: a tensor, an object or a mapping with `logits`, or a tuple."""

from collections.abc import Callable, Mapping
from typing import Any

from torch import Tensor
from torch.utils._pytree import tree_leaves

_MAIN_NAMES = ("logits", "out")
_ONE_HEAD_WEIGHT, _EACH_OF_SEVERAL_WEIGHT = 0.4, 0.3  # as in Inception v3's recipe and in GoogLeNet's


def main_output(outputs: Any) -> Any:
    fields = _fields(outputs)
    named = next((fields[name] for name in _MAIN_NAMES if fields.get(name) is not None), None)
    if named is not None:
        return named
    return outputs[0] if isinstance(outputs, tuple | list) and outputs else getattr(outputs, "logits", outputs)


class AuxiliaryHeads:
    """A head is a field with `aux` in its name, or a later member of a plain tuple, that has the scores' shape."""

    def __init__(self) -> None:
        self._is_head: dict[int, bool] = {}
        """By place in the tuple. The trial before the first step decides, since a compiled model hides its graph."""

    def add_losses(self, loss: Tensor, outputs: Any, loss_of: Callable[[Tensor], Tensor]) -> Tensor:
        heads = self._find(outputs, main_output(outputs))
        for head in heads:
            loss = loss + (_ONE_HEAD_WEIGHT if len(heads) == 1 else _EACH_OF_SEVERAL_WEIGHT) * loss_of(head)
        return loss

    def _find(self, outputs: Any, main: Tensor) -> list[Tensor]:
        if fields := _fields(outputs):
            named = tree_leaves([value for name, value in fields.items() if "aux" in str(name).lower()])
            return [item for item in named if _is_alike(item, main)]
        others = tree_leaves(list(outputs[1:])) if isinstance(outputs, tuple | list) else []
        alike = {place: item for place, item in enumerate(others) if _is_alike(item, main)}
        for place in alike.keys() - self._is_head.keys():
            # Not the scores' probabilities, nor the features that the scores are made from.
            self._is_head[place] = not _follows_from(alike[place], main) and not _follows_from(main, alike[place])
        return [item for place, item in alike.items() if self._is_head[place]]


def _fields(outputs: Any) -> Mapping[Any, Any]:
    if isinstance(outputs, Mapping):
        return outputs
    if hasattr(outputs, "_asdict"):
        return dict(outputs._asdict())
    return {} if isinstance(outputs, Tensor) else getattr(outputs, "__dict__", {})


def _is_alike(output: object, main: Tensor) -> bool:
    return isinstance(output, Tensor) and output.shape == main.shape and output.requires_grad


def _follows_from(later: Tensor, earlier: Tensor) -> bool:
    nodes, seen = [later.grad_fn], set()
    while nodes:
        if (node := nodes.pop()) is not None and node not in seen:
            if node is earlier.grad_fn:
                return True
            seen.add(node)
            nodes += [source for source, _ in node.next_functions]
    return False
