"""Fitting what a cluster said into a summary."""

from datetime import datetime, timedelta

from bot.core.wording import SUMMARY_LIMIT, clip_middle, one_line


def quoting(lead: str, quote: str) -> str:
    """The quote gets the room that is left, and loses its middle: an error ends with its reason."""
    if not quote.strip():
        return f"{lead}."
    return f"{lead}: {clip_middle(one_line(quote), max(60, SUMMARY_LIMIT - len(lead) - 2))}"


def elapsed(since: datetime | None, now: datetime) -> timedelta:
    """No time at all, where the moment is not recorded."""
    return now - since if since else timedelta()
