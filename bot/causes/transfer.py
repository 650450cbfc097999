"""Why something could not be downloaded or reached: a registry, a Git server, a chart repository, any URL."""

from bot.causes import network, sources
from bot.causes.addresses import host_of
from bot.causes.attempt import Attempt, Transfer, Via
from bot.causes.cause import Cause

__all__ = ["Transfer", "Via", "explain_transfer", "host_of"]

# In the order of a request's steps, but TLS before TCP: a client that falls back to plain HTTP reports both failures.
_CHECKS = (
    network.proxy,
    network.dns,
    network.certificate,
    network.handshake,
    network.host_key,
    network.connection,
    sources.rate_limit,
    sources.checksum,
    sources.login,
    sources.git_ref,
    sources.chart,
    sources.server_error,
    sources.not_found,
)


def explain_transfer(message: str, transfer: Transfer) -> Cause | None:
    attempt = Attempt.of(message, transfer)
    return next(filter(None, (check(attempt) for check in _CHECKS)), None)
