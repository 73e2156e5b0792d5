"""What a gateway tells Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class GatewayMetrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.calls = Counter(
            "seti_web_calls", "Calls that have ended.", ("method", "code"), registry=registry
        )
        self.call_seconds = Histogram(
            "seti_web_call_seconds",
            "Time that a unary call waited for the server.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.calls_in_progress = Gauge(
            "seti_web_calls_in_progress", "Unary calls that wait now.", registry=registry
        )
        self.responses = Counter(
            "seti_web_responses", "HTTP responses begun.", ("status",), registry=registry
        )
        self.faults = Counter("seti_web_faults", "Faults in the gateway.", registry=registry)
        self.streams = Gauge("seti_web_streams", "Open streams.", registry=registry)
        self.servers = Gauge(
            "seti_web_servers_connected", "Addresses of --server that answer.", registry=registry
        )
