"""Fixes as data: building their changes, writing their commands, and moving them to where they last."""
