"""Which primary holds which keys, by asking Sentinel or the Cluster."""

import asyncio
from typing import Any

from redis import RedisError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from seti_server.errors import StoreUnavailableError
from seti_server.store.redis_url import Mode, Node, RedisUrl


class Topology:
    def __init__(self, url: RedisUrl, timeout: float) -> None:
        self.mode: Mode = url.mode
        self._url = url
        self._timeout = timeout
        self._informants = list(url.nodes)
        self._layout: Any = None
        # The primary of each slot; a single entry where there is no Cluster.
        self.primaries: list[Node | None] = [url.nodes[0] if url.mode == "single" else None]

    async def refresh(self) -> None:
        """Ask the informants in turn, until one knows. Those that fail go to the back."""
        if self.mode == "single":
            return
        cause = ""
        for node in list(self._informants):
            try:
                if self.mode == "sentinel":
                    await self._ask_sentinel(node)
                else:
                    await self._ask_cluster(node)
                return
            except (RedisError, OSError, LookupError) as error:
                cause = str(error) or f"no answer within {self._timeout:g} s"
                self._informants.sort(key=node.__eq__)
        raise StoreUnavailableError(cause)

    async def _ask_sentinel(self, node: Node) -> None:
        name = self._url.primary_name
        address = await self._ask(node, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
        if not address:
            raise LookupError(f'Sentinel knows no primary called "{name}"')
        self.primaries = [(address[0].decode(), int(address[1]))]

    async def _ask_cluster(self, node: Node) -> None:
        ranges = await self._ask(node, "CLUSTER", "SLOTS")
        if not ranges:
            raise LookupError("the Cluster has no slots assigned")
        if ranges == self._layout:
            return
        primaries: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        members: list[Node] = []
        for first, last, *holders in ranges:
            # A node that doesn't know its own address is the one that was asked.
            nodes = [((host or b"").decode() or node[0], port) for host, port, *_ in holders]
            primaries[first : last + 1] = [nodes[0]] * (last + 1 - first)
            members += nodes
        self._layout, self.primaries = ranges, primaries
        self._informants = list(dict.fromkeys([node, *members, *self._url.nodes]))

    async def _ask(self, node: Node, *command: str) -> Any:
        connection = self._url.connection(node, to_sentinel=self.mode == "sentinel")
        try:
            async with asyncio.timeout(self._timeout):
                await connection.send_command(*command)
                return await connection.read_response()
        finally:
            await connection.disconnect(nowait=True)
