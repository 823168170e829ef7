"""MedCBR in the shared workflows."""

from conceptkit.medcbr.settings import MedCBRSettings as SETTINGS
from conceptkit.medcbr.workflow.prediction import PredictSettings as PREDICT_SETTINGS
from conceptkit.medcbr.workflow.prediction import load, predict
from conceptkit.medcbr.workflow.studies import evaluate, run

BASELINES = ("multitask",)

__all__ = ["BASELINES", "PREDICT_SETTINGS", "SETTINGS", "evaluate", "load", "predict", "run"]
