"""The HTTP API and the site, as a stateless client of the gRPC API. See docs/http.md."""
