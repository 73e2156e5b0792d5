"""Which primary holds which keys, by asking Sentinel or the Cluster."""

import asyncio
from typing import Any

from redis import RedisError, ResponseError
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from seti_server.errors import StoreUnavailableError
from seti_server.store.redis_errors import MisconfiguredError, failure_of, is_passing
from seti_server.store.redis_replicas import Departure, parse_info
from seti_server.store.redis_url import Mode, Node, RedisUrl

# A write is waiting meanwhile.
_LONGEST_WAIT_FOR_A_REPLICA = 1.0


class Topology:
    def __init__(self, url: RedisUrl, timeout: float) -> None:
        self.mode: Mode = url.mode
        self._url = url
        self._timeout = timeout
        self._nodes_to_ask = list(url.nodes)
        self._layout: Any = None
        # The primary of each slot; a single entry where there is no Cluster.
        self.slots: list[Node | None] = [url.nodes[0] if url.mode == "single" else None]
        self.primaries: list[Node] = list(filter(None, self.slots))
        # Those that Sentinel may promote.
        self.sentinels_replicas: list[Node] = []

    async def refresh(self) -> None:
        """Ask the informants in turn, until one knows. Those that fail go to the back."""
        if self.mode == "single":
            return
        failures = []
        for node in list(self._nodes_to_ask):
            try:
                if self.mode == "sentinel":
                    await self._ask_sentinel(node)
                else:
                    await self._ask_cluster(node)
                return
            except (RedisError, OSError, StoreUnavailableError) as error:
                failures.append(failure_of(error, self._timeout))
                if isinstance(error, ResponseError) and not is_passing(error):
                    failures[-1] = MisconfiguredError, str(error)
                self._nodes_to_ask.sort(key=node.__eq__)
        kind, cause = max(failures, key=lambda failure: failure[0] is MisconfiguredError)
        raise kind(cause)

    async def ask_replica(self, node: Node, history: str) -> Departure:
        """`history` is the replication id of the primary that it has left."""
        if self.mode == "single":
            # Behind one address, the primary's names for its replicas may mean other hosts here.
            return Departure.UNKNOWN
        timeout = min(self._timeout / 4, _LONGEST_WAIT_FOR_A_REPLICA)
        questions = ("INFO", "replication"), ("CLUSTER", "SLOTS")
        try:
            info, slots = await self._ask(node, *questions, timeout=timeout)
        except (RedisError, OSError) as error:
            refused = isinstance(error.__cause__, ConnectionRefusedError)
            return Departure.STOPPED if refused else Departure.UNKNOWN
        # `del-node` makes a replica a primary too, but of nothing. Outside a Cluster, an error.
        if slots == []:
            return Departure.REMOVED
        # A promoted replica keeps the id of the history that it branched from.
        return (
            Departure.PROMOTED
            if parse_info(info).get("master_replid2") == history
            else Departure.UNLINKED
        )

    async def _ask_sentinel(self, node: Node) -> None:
        name = self._url.primary_name
        question = "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name
        address, replicas = await self._ask(
            node, question, ("SENTINEL", "REPLICAS", name), to_sentinel=True
        )
        if not address:
            raise MisconfiguredError(f'Sentinel knows no primary called "{name}"')
        primary = address[0].decode(), int(address[1])
        self.slots, self.primaries = [primary], [primary]
        # A Sentinel's user may be allowed the first question alone.
        linked = [] if isinstance(replicas, ResponseError) else _linked_replicas(replicas)
        self.sentinels_replicas = [replica for replica in linked if replica != primary]

    async def _ask_cluster(self, node: Node) -> None:
        (ranges,) = await self._ask(node, ("CLUSTER", "SLOTS"))
        if not ranges:
            raise StoreUnavailableError("the Cluster has no slots assigned")
        if ranges == self._layout:
            return
        slots: list[Node | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        members: list[Node] = []
        for first, last, *holders in ranges:
            # A node that doesn't know its own address is the one that was asked.
            nodes = [((host or b"").decode() or node[0], port) for host, port, *_ in holders]
            slots[first : last + 1] = [nodes[0]] * (last + 1 - first)
            members += nodes
        self._layout, self.slots = ranges, slots
        self.primaries = sorted(filter(None, set(slots)))
        # A node without slots may be on its way out of the Cluster, and then hears of no change.
        members.sort(key=node.__ne__)
        self._nodes_to_ask = list(dict.fromkeys([*members, *self._url.nodes]))

    async def _ask(
        self,
        node: Node,
        question: tuple[str, ...],
        *optional: tuple[str, ...],
        to_sentinel: bool = False,
        timeout: float | None = None,
    ) -> list[Any]:
        """The replies, on a connection of their own. An optional one may be a ResponseError."""
        connection = self._url.connection(node, to_sentinel=to_sentinel)
        try:
            async with asyncio.timeout(timeout or self._timeout):
                await connection.send_command(*question)
                replies = [await connection.read_response()]
                for command in optional:
                    await connection.send_command(*command)
                    try:
                        replies.append(await connection.read_response())
                    except ResponseError as error:
                        replies.append(error)
                return replies
        finally:
            await connection.disconnect(nowait=True)


def _linked_replicas(reply: list[list[bytes]]) -> list[Node]:
    replicas = [dict(zip(fields[::2], fields[1::2], strict=True)) for fields in reply]
    return [
        (replica[b"ip"].decode(), int(replica[b"port"]))
        for replica in replicas
        if replica.get(b"master-link-status") == b"ok" and b"s_down" not in replica[b"flags"]
    ]
