"""A Redis client for REDIS_URL. No error here quotes the URL, which holds the password."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, Sentinel
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ReadOnlyError, RedisError, ResponseError

from bot.core.errors import NoAnswer

URL_FORMS = (
    "redis://:PASSWORD@HOST:6379/0 or redis+sentinel://:PASSWORD@HOST:26379,HOST:26379/NAME/0, "
    "with rediss for TLS and the password percent-encoded"
)
_CONNECTIONS = 32
_SENTINEL_PORT = 26379


def connect(url: str, seconds: float) -> Redis:
    # The one retry replaces a connection that a restart has closed, or whose server has become a replica.
    retry = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError, ReadOnlyError))
    timeouts: dict[str, Any] = {"socket_timeout": seconds, "socket_connect_timeout": seconds}
    try:
        parts = urlsplit(url)
        scheme, _, variant = parts.scheme.replace("valkey", "redis").partition("+")
        query = dict(parse_qsl(parts.query))
        if query.pop("ssl", "").lower() in ("true", "1", "yes"):
            scheme = "rediss"
        if variant == "sentinel":
            client = _through_sentinels(scheme, parts.netloc, parts.path, query, timeouts, retry)
        elif variant:
            raise NoAnswer(
                f"REDIS_URL may have +sentinel in its scheme, but no other variant. Write it as {URL_FORMS}."
            )
        else:
            plain = f"{scheme}://{parts.netloc}{parts.path}?{urlencode(query)}"
            sizes = {"max_connections": _CONNECTIONS, "timeout": 2 * seconds}
            client = Redis.from_pool(BlockingConnectionPool.from_url(plain, retry=retry, **sizes, **timeouts))
        client.connection_pool.make_connection()  # type: ignore[no-untyped-call]  # It only checks the options.
    except TypeError:
        raise NoAnswer("REDIS_URL has an option after its ? that the Redis client does not know.") from None
    except (ValueError, RedisError):
        raise NoAnswer(f"REDIS_URL is not a Redis URL. Write it as {URL_FORMS}.") from None
    return client


async def disconnect(client: Redis) -> None:
    await client.aclose()
    for sentinel in getattr(getattr(client.connection_pool, "sentinel_manager", None), "sentinels", ()):
        await sentinel.aclose()


async def refuse_cluster(client: Redis) -> None:
    """A cluster's node takes some keys and redirects the rest, which would pass for a Redis that comes and goes."""
    try:
        is_cluster = (await client.info("cluster")).get("cluster_enabled")
    except ResponseError:  # A hosted Redis may keep its INFO to itself.
        return
    if is_cluster:
        raise NoAnswer("REDIS_URL points at a Redis Cluster, which is not supported. Use one primary, or Sentinel.")


def _through_sentinels(
    scheme: str, netloc: str, path: str, query: dict[str, str], timeouts: dict[str, Any], retry: Retry
) -> Redis:
    login, _, hosts = netloc.rpartition("@")
    name, _, database = path.strip("/").partition("/")
    addresses = [
        (one.hostname or "", one.port or _SENTINEL_PORT) for one in (urlsplit(f"//{host}") for host in hosts.split(","))
    ]
    if not (name and all(host for host, _ in addresses)):
        raise ValueError
    own_login = {key: query.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    options: dict[str, Any] = dict(parse_url(f"redis://{login}@/{database}?{urlencode(query)}"))
    tls = {key: value for key, value in options.items() if key.startswith("ssl_")} | {"ssl": scheme == "rediss"}
    once = Retry(NoBackoff(), 0)  # The next Sentinel is the retry.
    sentinel_options = timeouts | tls | own_login | {"retry": once}
    sentinels = Sentinel(addresses, sentinel_kwargs=sentinel_options)
    options = timeouts | options | tls
    client: Redis = sentinels.master_for(name, **options, retry=retry, max_connections=2**16)
    return client
