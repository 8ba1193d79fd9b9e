"""What a server counts, for Prometheus. No label holds a caller's text, so the number of series is bounded."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)

calls = Counter("affordant_calls", "Calls that have ended.", ["method", "code"], registry=REGISTRY)
call_seconds = Histogram("affordant_call_seconds", "Their length.", ["method"], buckets=_SECONDS, registry=REGISTRY)
robots = Gauge("affordant_robots", "Connected robots.", registry=REGISTRY)
moving = Gauge("affordant_robots_moving", "Robots that are running a skill.", registry=REGISTRY)
executions = Counter("affordant_executions", "Skills that have ended.", ["skill", "ending"], registry=REGISTRY)
starved = Counter("affordant_starved_ticks", "Ticks at which a robot had no action.", registry=REGISTRY)
stops = Counter("affordant_stops", "Latched stops.", registry=REGISTRY)
tasks = Counter("affordant_tasks", "Tasks that have ended.", ["outcome"], registry=REGISTRY)
batch_size = Histogram("affordant_batch_size", "Rows of a batch.", buckets=(1, 2, 4, 8, 16, 32, 64), registry=REGISTRY)
batch_seconds = Histogram("affordant_batch_seconds", "Inference for a batch.", buckets=_SECONDS, registry=REGISTRY)
waiting = Gauge("affordant_inference_waiting", "Jobs that the last round of batches found queued.", registry=REGISTRY)
