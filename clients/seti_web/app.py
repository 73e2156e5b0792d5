"""The gateway as an ASGI application: which part answers which address."""

from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, Router
from starlette.types import Message, Receive, Scope, Send

from seti_web import api
from seti_web.headers import add_headers
from seti_web.metrics import GatewayMetrics
from seti_web.pages import create_pages
from seti_web.replicas import Replicas
from seti_web.settings import GatewaySettings
from seti_web.static_files import StaticFiles

_EXPOSED_HEADERS = (
    "connect-content-encoding",
    "grpc-encoding",
    "grpc-message",
    "grpc-status",
    "grpc-status-details-bin",
    "retry-after",
)


class Gateway:
    def __init__(
        self, settings: GatewaySettings, replicas: Replicas, metrics: GatewayMetrics
    ) -> None:
        self._settings = settings
        self._replicas = replicas
        self._metrics = metrics
        metrics.streams.set_function(lambda: replicas.open_streams)
        metrics.servers.set_function(lambda: replicas.connected)
        self._files = StaticFiles()
        self._pages = GZipMiddleware(create_pages(self._files), compresslevel=5)
        self._api = CORSMiddleware(
            api.Api(settings, replicas, metrics),
            allow_origins=settings.cors_origins,
            allow_methods=["POST"],
            allow_headers=["*"],
            expose_headers=_EXPOSED_HEADERS,
            max_age=7200,
        )
        routes = [
            Route("/static/{version}/{name:path}", self._files.respond),
            Route("/healthz", PlainTextResponse("alive")),
            Route("/ready", self._readiness),
        ]
        self._site = Router(routes, redirect_slashes=False, default=self._page)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                add_headers(message, scope["scheme"])
                self._metrics.responses.labels(message["status"]).inc()
            await send(message)

        part = self._api if scope["path"].startswith(api.PREFIX) else self._site
        try:
            await part(scope, receive, send_with_headers)
        except Exception:
            # uvicorn logs it.
            self._metrics.faults.inc()
            raise

    async def _page(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._settings.develop:
            self._files.read()
        # The pages are an application of their own, whose router must be the outermost.
        del scope["router"]
        await self._pages({**scope, "state": {"replicas": self._replicas}}, receive, send)

    async def _readiness(self, _: Request) -> Response:
        if await self._replicas.any_is_serving():
            return PlainTextResponse("ready")
        return PlainTextResponse("no replica is serving", 503)
