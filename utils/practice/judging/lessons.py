"""Where each remedy is taught."""

from typing import NamedTuple

from utils.practice.links import link_to

LAST_OF_THE_CORE = 15


class Lesson(NamedTuple):
    file: str
    topic: str
    heading: str

    def words(self) -> str:
        return f"lesson {self.file[:2]} ({self.topic})"

    def link(self) -> str:
        return link_to(self.file, self.words(), self.heading)


CLEANING = Lesson("03_data_preparation", "impossible values and gaps", "Four checks for any table")
LEAKS = Lesson("11_overfitting_and_selection", "leakage", "A predictor made from the answer")
PREDICTORS = Lesson("07_multiple_regression", "several predictors", "Two predictors")
CATEGORIES = Lesson("08_categories_and_curves", "categories", "One column per level")
INTERACTIONS = Lesson(
    "08_categories_and_curves", "slopes that change", "Third sitting: slopes that change"
)
CURVES = Lesson("08_categories_and_curves", "curves", "Squares")
LOGGED_PREDICTORS = Lesson("08_categories_and_curves", "logs of predictors", "Logs on both sides")
LOGS = Lesson("08_categories_and_curves", "thinking in percentages", "A model of log price")
RESIDUALS = Lesson("09_checking_assumptions", "residual plots", "The residual plot")
RANGES = Lesson(
    "10_uncertainty", "prediction intervals", "Fourth sitting: how sure is a prediction?"
)
OVERFITTING = Lesson("11_overfitting_and_selection", "overfitting", "Too much freedom")
PERCENT_RANGES = Lesson("12_second_iteration", "ranges in percent", "The choice")
GROUPS = Lesson("16_groups_and_time", "rows in groups", 'First sitting: what does "new" mean?')
TIME = Lesson("16_groups_and_time", "rows in time", "Second sitting: forecasting")
SPLINES = Lesson("18_curves_and_comparisons", "splines", "Splines")
VARYING_RANGES = Lesson(
    "18_curves_and_comparisons", "ranges that vary", "Ranges that fit the house"
)
SHAPES: tuple[Lesson, ...] = (CURVES, LOGGED_PREDICTORS, SPLINES)


def pointer(lessons: tuple[Lesson, ...], linked: bool = False) -> str:
    """The core lessons come first, since a student may have read no others."""

    def listed(some: list[Lesson]) -> str:
        return " and ".join(lesson.link() if linked else lesson.words() for lesson in some)

    core = [lesson for lesson in lessons if int(lesson.file[:2]) <= LAST_OF_THE_CORE]
    later = [lesson for lesson in lessons if lesson not in core]
    if core and later:
        return f"See {listed(core)}. There is more in {listed(later)}."
    return f"See {listed(core or later)}."
