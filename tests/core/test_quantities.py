"""Quantities are read as Kubernetes defines them."""

from decimal import Decimal

import pytest

from bot.core.quantities import amount

FACTORS = {"": 1, "e3": 1000, "E-2": Decimal("0.01")}
FACTORS |= {
    letter: Decimal(1000) ** power for letter, power in zip("numkMGTPE", [-3, -2, -1, *range(1, 7)], strict=True)
}
FACTORS |= {f"{letter}i": 1024**power for power, letter in enumerate("KMGTPE", 1)}


@pytest.mark.parametrize("suffix", FACTORS)
@pytest.mark.parametrize("number", ["1", "1.5", ".5", "-250"])
def test_every_suffix(number, suffix):
    assert amount(number + suffix) == Decimal(number) * FACTORS[suffix]


@pytest.mark.parametrize("text", ["", "lots", "1GB", "NaN", "1e999999", None])
def test_anything_else_is_nothing(text):
    assert amount(text) == 0
