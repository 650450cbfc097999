"""Quantities are read as the Kubernetes client reads them."""

import pytest
from kubernetes.utils import parse_quantity

from bot.core.quantities import amount


@pytest.mark.parametrize("suffix", ["", "e3", "E-2", *"numkMGTPE", *(f"{letter}i" for letter in "KMGTPE")])
@pytest.mark.parametrize("number", ["1", "1.5", ".5", "-250"])
def test_every_suffix(number, suffix):
    assert amount(number + suffix) == parse_quantity(number + suffix)


@pytest.mark.parametrize("text", ["", "lots", "1GB", "NaN", "1e999999", None])
def test_anything_else_is_nothing(text):
    assert amount(text) == 0
