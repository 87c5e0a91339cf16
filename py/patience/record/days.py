"""A set of days whose streaks cost the same after ten years as after ten days."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any


class Days:
    """Bit n of `bits` stands for the day whose ordinal is `first` + n."""

    def __init__(self, first: int = 0, bits: int = 0) -> None:
        self.first = first
        self.bits = bits

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Days:
        return cls(record["first"], int(record["bits"], 16))

    def as_record(self) -> dict[str, Any]:
        return {"first": self.first, "bits": f"{self.bits:x}"}

    def __contains__(self, day: date) -> bool:
        offset = day.toordinal() - self.first
        return offset >= 0 and bool(self.bits >> offset & 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __iter__(self) -> Iterator[date]:
        marks = enumerate(reversed(f"{self.bits:b}"), self.first)
        return (date.fromordinal(ordinal) for ordinal, mark in marks if mark == "1")

    def __or__(self, other: Days) -> Days:
        if not (self.bits and other.bits):
            return self if self.bits else other
        first = min(self.first, other.first)
        return Days(first, self.bits << self.first - first | other.bits << other.first - first)

    def streaks(self, today: date) -> tuple[int, int]:
        """The current and the best run of days. A run is still current until today is over."""
        width = max(0, today.toordinal() - self.first + int(today in self))
        gaps = ~self.bits & (1 << width) - 1
        return width - gaps.bit_length(), max(map(len, f"{self.bits:b}".split("0")))
