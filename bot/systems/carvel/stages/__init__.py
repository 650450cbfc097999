"""The errors of each stage of a run. Their patterns are in signatures.yaml, which calls what is here."""
