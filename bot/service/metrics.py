"""Prometheus metrics. No label holds anything that a person typed."""

from prometheus_client import Counter, Gauge, Histogram

QUESTIONS = Counter("kubewhy_questions", "Questions, by verb and by how they ended", ["verb", "outcome"])
ANSWER_SECONDS = Histogram("kubewhy_answer_seconds", "Time to work out an answer", ["verb"])
CACHE_LOOKUPS = Counter("kubewhy_cache_lookups", "Diagnoses served from the cache, and not", ["result"])
CLUSTER_REQUESTS = Counter("kubewhy_cluster_requests", "Reads charged to request budgets", ["cluster"])
DELIVERY_FAILURES = Counter("kubewhy_delivery_failures", "Messages that Slack did not take", ["method"])
IN_FLIGHT = Gauge("kubewhy_in_flight", "Requests that are acknowledged and not yet answered")
STORE_DEGRADED = Gauge("kubewhy_store_degraded", "1 while Redis is unreachable, full or read-only")
CONFIG_REJECTED = Gauge("kubewhy_config_rejected", "1 while the config file is invalid, and an older one is in use")
ALERTS = Counter("kubewhy_alerts", "Alerts received, by what became of them", ["outcome"])
INCIDENTS = Counter(
    "kubewhy_incidents", "Messages of their own that subscriptions and alerts have started", ["cluster"]
)
LAST_CHECK = Gauge("kubewhy_last_check_timestamp_seconds", "When this replica last checked subscriptions", ["cluster"])
