"""The kinds that make Pods from a template."""
