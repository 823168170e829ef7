"""MedCBR in the shared workflows."""

from conceptkit.medcbr.settings import MedCBRSettings as SETTINGS
from conceptkit.workflows.methods.medcbr.prediction import PredictSettings as PREDICT_SETTINGS
from conceptkit.workflows.methods.medcbr.prediction import load, predict
from conceptkit.workflows.methods.medcbr.studies import evaluate, run

BASELINES = ("multitask",)

__all__ = ["BASELINES", "PREDICT_SETTINGS", "SETTINGS", "evaluate", "load", "predict", "run"]
