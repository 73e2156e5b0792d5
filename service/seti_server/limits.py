"""Per-client limits. Each replica counts for itself, so that they cost no round trip."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import unquote

from seti.v1.errors_pb2 import ErrorReason
from seti_server.errors import RefusalError


class RateLimit:
    """A token bucket for each client: `count` in `period` seconds, and as many at once."""

    def __init__(self, what: str, count: int, period: float) -> None:
        self._message = f"Too many {what}: this server allows {count} in {period:g} s."
        self._period = period
        self._cost = period / count if count else 0
        # When each client's bucket will be full again. A full one needs no entry.
        self._full_at: dict[str, float] = {}
        self._next_pruning = 0.0

    def take(self, client: str) -> None:
        if self._cost:
            now = self._now()
            debt = max(self._full_at.get(client, now) - now, 0) + self._cost
            self._refuse_past_the_limit(debt)
            self._full_at[client] = now + debt

    def overdraw(self, client: str, count: int) -> None:
        """Charge for work to come, which may pass the limit, unless that is passed already."""
        if self._cost:
            self._refuse_past_the_limit(self._full_at.get(client, 0) - time.monotonic())
            self.charge(client, count)

    def charge(self, client: str, count: int) -> None:
        """Charge for work that can no longer be refused. The client's next calls wait for it."""
        if self._cost and count:
            now = self._now()
            full_at = max(self._full_at.get(client, now), now)
            self._full_at[client] = full_at + min(count * self._cost, self._period)

    def charge_for(self, client: str, reply: bytes) -> None:
        """A large reply is much work, so it counts as a call for each kilobyte."""
        self.charge(client, len(reply) // 1000)

    def _now(self) -> float:
        now = time.monotonic()
        if now > self._next_pruning:
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._next_pruning = now + self._period
        return now

    def _refuse_past_the_limit(self, debt: float) -> None:
        # The margin absorbs rounding, which would otherwise refuse the last of a full burst.
        if debt > self._period + self._cost / 1000:
            wait = math.ceil((debt - self._period) * 1000) / 1000
            raise RefusalError(
                ErrorReason.ERROR_REASON_RATE_LIMITED,
                f"{self._message} Try again in {wait:g} s.",
                retry_after=wait,
            )


def client_address(
    peer: str, forwarded_for: Sequence[str], trusted: Sequence[IPv4Network | IPv6Network]
) -> str:
    """The nearest hop that is not a trusted proxy. Anything beyond it is the client's own word."""
    address = _parsed(unquote(peer).partition(":")[2])
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while address and hops and any(address in network for network in trusted):
        if (hop := _parsed(hops.pop())) is None:
            break
        address = hop
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64.
        return str(IPv6Network((address, 64), strict=False))
    return str(address or "local")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    for candidate in (text, text.rpartition(":")[0]):
        with suppress(ValueError):
            address = ip_address(candidate.strip("[]"))
            return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address
    return None
