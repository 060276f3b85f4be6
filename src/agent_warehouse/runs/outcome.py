"""How a metric came out in a run, and whether that passes the gate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from agent_warehouse.errors import UserError
from agent_warehouse.runs.parameters import Parameters
from agent_warehouse.runs.shares import Band, Share


@dataclass(frozen=True)
class Outcome:
    bands: list[Band]
    metric_name: str
    evaluator_name: str
    evaluator_version: str | None
    successful_count: int
    judged_count: int
    unjudged_count: int

    @property
    def share(self) -> Share | None:
        return Share(self.successful_count, self.judged_count) if self.judged_count else None

    @property
    def band(self) -> Band | None:
        return self.share.band(self.bands) if self.share else None

    @property
    def spanned_bands(self) -> list[Band]:
        """The bands whose threshold lies inside the interval: other records could cross it."""
        low, high = self.share.interval if self.share else (0, 0)
        return [band for band in self.bands if low < band.minimum_percent / 100 <= high]

    def shortfall(self, label: str, min_records: int) -> str | None:
        """Why this does not reach a label, if it does not."""
        if self.band is None or self.judged_count < min_records:
            return (
                f"{self.metric_name} has too few judged records: "
                f"{self.judged_count:,} of the {min_records:,} needed"
            )
        labels = [band.label for band in self.bands]
        if labels.index(self.band.label) > labels.index(label):
            return f"{self.metric_name} is {self.band.label}"
        return None

    def as_row(self) -> dict[str, Any]:
        """Its row of evaluation_run_metrics."""
        low, high = self.share.interval if self.share else (None, None)
        return {
            **{name: value for name, value in vars(self).items() if name != "bands"},
            "successful_share": self.share and self.share.value,
            "share_low": low,
            "share_high": high,
            "label": self.band and self.band.label,
            "action": self.band and self.band.action,
        }


def shortfalls(parameters: Parameters, outcomes: Sequence[Outcome]) -> list[str]:
    label = parameters.required_label
    deciding = [each for each in outcomes if each.metric_name in parameters.deciding_metrics]
    found = [each.shortfall(label, parameters.min_records) for each in deciding] if label else []
    return [shortfall for shortfall in found if shortfall]


def has_passed(parameters: Parameters, outcomes: Sequence[Outcome]) -> bool | None:
    """None if the run is no gate."""
    return not shortfalls(parameters, outcomes) if parameters.required_label else None


def require_certain_pass(
    parameters: Parameters, outcomes: Sequence[Outcome], failures: Mapping[str, list[str]]
) -> None:
    """An evaluator may fail on the worst sessions above all, as when a filter refuses them."""
    if not has_passed(parameters, outcomes):
        return
    for each in outcomes:
        errors = failures.get(each.metric_name, [])
        if shortfalls(parameters, [replace(each, judged_count=each.judged_count + len(errors))]):
            raise UserError(
                f"{each.evaluator_name} failed on {len(errors):,} records, enough to change the "
                f"verdict. The next build tries them again. The first: {errors[0]}"
            )
