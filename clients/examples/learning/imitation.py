"""Teach a network to choose as the players of a data set did, and save it as a bot.

seti dataset --bots greedy --players 2 --games 80 --seed 1 --out greedy-games
python clients/examples/learning/imitation.py greedy-games --out imitator
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from network import CELLS, Network
from numpy.typing import NDArray
from torch import nn

import seti_learn

WIDTH, BATCH, SHARDS_MIXED, LEARNING_RATE = 192, 256, 12, 2e-3


def legal_ids(masks: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each mask its ids, and then -1."""
    rows, ids = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    padded = np.full((len(masks), counts.max()), -1)
    padded[np.arange(counts.max()) < counts[:, None]] = ids
    return padded


def batches(folder: Path, rng: np.random.Generator) -> Iterator[list[torch.Tensor]]:
    """A shard has only a few games, so each batch is drawn from several."""
    shards = (
        (shard.observations.take(CELLS, axis=1), shard.masks, shard.actions)
        for shard in seti_learn.read_dataset(folder, rng)
    )
    while some := list(islice(shards, SHARDS_MIXED)):
        arrays = [np.concatenate(parts) for parts in zip(*some, strict=True)]
        order = rng.permutation(len(arrays[0]))
        for start in range(0, len(order), BATCH):
            cells, masks, actions = (array[order[start : start + BATCH]] for array in arrays)
            ids = legal_ids(masks)
            chosen = (ids == actions[:, None]).argmax(axis=1)
            yield [torch.from_numpy(array) for array in (cells, ids, chosen)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Imitate the players of a data set.")
    parser.add_argument("dataset", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the bot")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    rng = np.random.default_rng(args.seed)

    network = Network(WIDTH)
    optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, args.epochs)
    for epoch in range(1, args.epochs + 1):
        agreed = seen = 0
        for cells, ids, chosen in batches(args.dataset, rng):
            logits = network(cells, ids)
            optimizer.zero_grad()
            nn.functional.cross_entropy(logits, chosen).backward()
            optimizer.step()
            agreed += int((logits.argmax(1) == chosen).sum())
            seen += len(chosen)
        schedule.step()
        print(f"epoch {epoch}: it agreed with {agreed / seen:.1%} of {seen} decisions", flush=True)
    network.save_bot(args.out)


if __name__ == "__main__":
    main()
