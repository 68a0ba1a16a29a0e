from .question import Prediction as Prediction
from .question import Question as Question
