"""Providers, Functions and Configurations."""
