"""What every system asks of an object: its stage of life, its controller, its Events and what was logged about it."""
