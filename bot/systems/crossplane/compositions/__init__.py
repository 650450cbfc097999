"""Compositions and the definitions behind kinds, as they are written."""
