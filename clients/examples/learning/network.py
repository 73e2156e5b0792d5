"""The network that both examples train, and how it is saved as a bot."""

import shutil
from pathlib import Path

import numpy as np
import torch
from torch import nn

import seti_learn
from seti_engine import ACTION_COUNT, action_of

# With minutes to learn in, these large and sparse fields cost more than they teach.
SKIPPED = {
    "offer", "row", "discards", "in_play", "turn_effects", "prompt_card", "known_cards", "tucked",
    "played", "completed", "covered", "capsule_spaces", "traces", "row_order",
}  # fmt: skip
CELLS = np.r_[tuple(it.slice for it in seti_learn.LAYOUT.values() if it.name not in SKIPPED)]
_KINDS = [str(action_of(number).WhichOneof("kind")) for number in range(ACTION_COUNT)]


class Network(nn.Module):
    """Gives a logit for each legal action. Scoring all 3,132 ids would take most of the time."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.first, self.second = nn.Linear(len(CELLS), width), nn.Linear(width, width)
        # An action's weights and bias are its own plus its kind's, so that a kind is learnt once.
        kinds, kind_of = np.unique(_KINDS, return_inverse=True)
        self.kind_of = torch.from_numpy(kind_of)
        self.by_kind = nn.Parameter(torch.zeros(len(kinds), width + 1))
        self.by_id = nn.Parameter(torch.zeros(ACTION_COUNT, width + 1))

    def forward(self, cells: torch.Tensor, ids: torch.Tensor) -> torch.Tensor:
        """Each row of `ids` has the legal ones, and then -1."""
        hidden = nn.functional.pad(self.second(self.first(cells).relu()).relu(), (0, 1), value=1.0)
        rows, slots = (ids >= 0).nonzero(as_tuple=True)
        logits = (self._head(ids[rows, slots]) * hidden.index_select(0, rows)).sum(1)
        return torch.full(ids.shape, -1e8).index_put((rows, slots), logits)

    def save_bot(self, folder: Path) -> None:
        """Write bot.py and its weights."""
        tensors = dict(self.named_parameters()) | {"head": self._head(torch.arange(ACTION_COUNT))}
        arrays = {name: it.detach().numpy() for name, it in tensors.items() if "by_" not in name}
        version = seti_learn.OBSERVATION_VERSION
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(folder / "weights.npz", observation_version=version, cells=CELLS, **arrays)
        shutil.copy(Path(__file__).with_name("network_bot.py"), folder / "bot.py")
        print(f"The bot is {folder / 'bot.py'}")

    def _head(self, ids: torch.Tensor) -> torch.Tensor:
        return self.by_id.index_select(0, ids) + self.by_kind.index_select(0, self.kind_of[ids])
