"""How the load's clients connect."""

CHANNEL_OPTIONS = [
    # Otherwise, all channels to one address would share a connection.
    ("grpc.use_local_subchannel_pool", 1),
    # Otherwise, `http_proxy` would capture loopback too.
    ("grpc.enable_http_proxy", 0),
    # The rest are those that docs/protocol.md recommends.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.keepalive_timeout_ms", 5000),
    ("grpc.http2.ping_timeout_ms", 5000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_reconnect_backoff_ms", 2000),
    ("grpc.http2.bdp_probe", 0),
]
