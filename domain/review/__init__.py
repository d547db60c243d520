"""What each move of a game cost, who was winning, and how good the cards were."""

from .decisions import GRADES
from .luck import luck_of
from .report import hint, no_review, review

__all__ = ["GRADES", "hint", "luck_of", "no_review", "review"]
