"""Whether Redis answers, and takes writes."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from uuid import uuid4

from redis.exceptions import AuthenticationError, RedisError, ResponseError

from bot.cli.checks.result import Level, Result, chart_values
from bot.core.errors import NoAnswer
from bot.settings import Settings
from bot.store.connecting import URL_FORMS, connect, disconnect, refuse_cluster
from bot.store.redis import PREFIX

_NEW_TOKEN = (
    "Its password comes from SLACK_BOT_TOKEN. After a new token, restart both Redis's Deployment and the bot's."
)


async def check_redis(settings: Settings) -> AsyncIterator[Result]:
    if settings.redis_url is None:
        text = "REDIS_URL is not set, so only one replica may run, and a restart ends its watches and subscriptions."
        yield Result(
            Level.WARNING, text, "Set REDIS_URL, or these chart values:", chart_values(redis={"enabled": True})
        )
    else:
        login_fix = _NEW_TOKEN if settings.redis_password_from_token else f"Write it as {URL_FORMS}."
        yield await _write_to(settings.redis_url.get_secret_value(), settings.deadline_seconds, login_fix)


async def _write_to(url: str, seconds: float, login_fix: str) -> Result:
    """A ping would pass on a read-only replica, a full server, or a user who may not touch kubewhy's keys."""
    try:
        async with AsyncExitStack() as stack:
            stack.push_async_callback(disconnect, redis := connect(url, seconds))
            await refuse_cluster(redis)
            await redis.set(f"{PREFIX}doctor:{uuid4().hex}", b"", ex=1)
    except NoAnswer as error:
        problem, _, fix = error.message.partition(". ")
        return Result(Level.FAILURE, problem.rstrip(".") + ".", fix)
    except AuthenticationError:
        return Result(Level.FAILURE, "Redis rejects the login in REDIS_URL.", login_fix)
    except ResponseError as error:
        fix = f"Point REDIS_URL at a primary with free memory, as a user who may write the keys {PREFIX}*."
        return Result(Level.FAILURE, f"Redis refuses a write: {error}", fix)
    except (RedisError, OSError) as error:
        fix = "Check that Redis runs at the host and port in REDIS_URL, and that no NetworkPolicy is in the way."
        return Result(Level.FAILURE, f"Redis is unreachable: {error}", fix)
    return Result(Level.OK, "Redis answers and takes writes.")
