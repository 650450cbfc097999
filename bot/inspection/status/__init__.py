"""Reading a status by convention: its conditions, phases, flags and counts."""
