"""Why a Pod does not run: one file for each stage of its life."""
