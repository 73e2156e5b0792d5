"""How the load's clients connect."""

CHANNEL_OPTIONS = [
    # Otherwise, all channels to one address would share a connection.
    ("grpc.use_local_subchannel_pool", 1),
    # Otherwise, `http_proxy` would capture loopback too.
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_reconnect_backoff_ms", 2000),
]
