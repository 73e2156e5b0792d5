"""The built-in bots' estimate of a seat's final score: a sum of named terms with tuned weights."""

from seti_bots.evaluation.position import Evaluation
from seti_bots.evaluation.weights import TUNED, Weights

__all__ = ["TUNED", "Evaluation", "Weights"]
