"""The weights of the evaluation's terms and of its network, and the file that holds them."""

import struct
import tomllib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

from seti_bots.evaluation.network import UNITS, Network
from seti_bots.evaluation.terms import STAGES, Weight, is_fixed, is_for_one_card
from seti_bots.toml_text import parse_toml
from seti_engine import SetiError

_ROW = struct.Struct(f"<{UNITS}h")
_NO_NETWORK = Network({}, [])
_HEADER = """\
# What each term is worth, in points: at the start of rounds 1 to 5, and at the end.
# Learned by self-play: see docs/built-in-bots.md. A term that is not listed is worth nothing.
"""
_NETWORK_HEADER = f"""
# Each row of the network is {UNITS} little-endian integers of 16 bits, in base 64.
[network]
"""


class Weights:
    def __init__(
        self, by_name: Mapping[str, Sequence[float]], network: Network = _NO_NETWORK
    ) -> None:
        self.by_name = by_name
        self.network = network
        self._by_round: dict[int, dict[str, Weight]] = {}

    def in_round(self, number: int) -> dict[str, Weight]:
        if number not in self._by_round:
            self._by_round[number] = {
                name: Weight(
                    float(row[number - 1]),
                    float(row[number - is_fixed(name)]),
                    self.network.packed.get(name, 0),
                )
                for name, row in self.by_name.items()
            }
        return self._by_round[number]

    @classmethod
    def parse(cls, text: str) -> "Weights":
        try:
            return _from_toml(parse_toml(text))
        except ValueError as error:
            raise SetiError(f"the weights are not TOML: {error}") from None

    def text(self) -> str:
        rows = sorted(self.by_name.items(), key=lambda row: (is_for_one_card(row[0]), row[0]))
        lines = [f"{name:<28} = [{', '.join(f'{w:6.2f}' for w in row)}]\n" for name, row in rows]
        network = self.network
        if network.outputs:
            lines += [_NETWORK_HEADER, "outputs = [\n"]
            lines += [f'  "{_encoded(row)}",\n' for row in network.outputs]
            lines.append("]\n\n[network.inputs]\n")
            lines += [f'{name} = "{_encoded(network.inputs[name])}"\n' for name, _ in rows]
        return _HEADER + "".join(lines)


def _from_toml(rows: dict[str, Any]) -> Weights:
    network = _network(rows.pop("network")) if "network" in rows else _NO_NETWORK
    for name, row in rows.items():
        numbers = isinstance(row, list) and all(isinstance(each, int | float) for each in row)
        if not (name and numbers and len(row) == STAGES and all(abs(w) < 1e100 for w in row)):
            raise SetiError(f"the weight {name!r} must be a list of {STAGES} numbers")
    return Weights(rows, network)


def _network(table: Any) -> Network:
    try:
        inputs = {name: _decoded(row) for name, row in table["inputs"].items()}
        outputs = [_decoded(row) for row in table["outputs"]]
    except (AttributeError, KeyError, TypeError, ValueError, struct.error):
        outputs = []
    if len(outputs) != STAGES - 1:
        raise SetiError("the weights' network is not as the tuning command wrote it")
    return Network(inputs, outputs)


def _encoded(row: Sequence[int]) -> str:
    return b64encode(_ROW.pack(*row)).decode("ascii")


def _decoded(text: str) -> Sequence[int]:
    return _ROW.unpack(b64decode(text, validate=True))


TUNED = _from_toml(tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8")))
