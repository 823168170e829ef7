"""RadPRISM in the shared workflows."""

from conceptkit.radprism.settings import RadPRISMSettings as SETTINGS
from conceptkit.radprism.workflow.prediction import PredictSettings as PREDICT_SETTINGS
from conceptkit.radprism.workflow.prediction import load, predict
from conceptkit.radprism.workflow.studies import evaluate, run

BASELINES = ("cls-probe",)

__all__ = ["BASELINES", "PREDICT_SETTINGS", "SETTINGS", "evaluate", "load", "predict", "run"]
