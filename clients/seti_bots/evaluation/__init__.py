"""The built-in bots' estimate of a seat's final score: a sum of named terms with tuned weights."""

from seti_bots.compiled import prefer_compiled

prefer_compiled(__name__, __path__)

from seti_bots.evaluation.position import Evaluation  # noqa: E402
from seti_bots.evaluation.weights import TUNED, Weights  # noqa: E402

__all__ = ["TUNED", "Evaluation", "Weights"]
