"""What a replica tells Prometheus."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from seti.v1.errors_pb2 import ErrorReason
from seti_server.logs import LOST_LINES

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    """Each replica has a registry of its own, so that several can run in one process."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.registry.register(LOST_LINES)
        self.moves = self._counter("moves", "Answers that this replica committed.")
        self.move_seconds = Histogram(
            "seti_move_seconds",
            "Time from receiving an answer to having stored it.",
            buckets=_SECONDS,
            registry=self.registry,
        )
        self.conflicts = self._counter("commit_conflicts", "Commits that lost a race.")
        self.timeouts = self._counter("timeouts", "Seats whose clock ran out.")
        self.games = self._counter("games", "Games that reached a stage here.", "stage")
        self.faults = self._counter("faults", "Faults in the server or in stored data.")
        self.calls = self._counter("calls", "Calls that have ended.", "method", "code")
        self.refusals = self._counter("refusals", "Refused calls and answers.", "reason")
        self.streams = self._gauge("streams", "Open streams.")
        self.open_games = self._gauge("open_games", "Waiting and running games on all replicas.")
        self.outbox = self._gauge("outbox_changes", "Game changes that wait to be handled.")
        self.store_up = self._gauge("store_up", "The share of the store's partitions that answer.")
        self.move_delay = self._gauge("move_delay_seconds", "How long a move waits for the CPU.")
        self.wakeups_up = self._gauge("wakeups_up", "Whether other replicas' wake-ups arrive.")
        # A series that is born at 1 has no rise for an alert to see.
        for reason, number in ErrorReason.items():
            if number:
                self.refusals.labels(reason.removeprefix("ERROR_REASON_"))
        for stage in ("created", "started", "finished", "aborted"):
            self.games.labels(stage)
        self.queue_tickets = self._gauge("queue_tickets", "Tickets waiting, over all replicas.")
        self.queue_oldest = self._gauge(
            "queue_oldest_ticket_seconds", "How long the oldest ticket has waited."
        )
        self.no_shows = self._counter("queue_no_shows", "Players who missed or declined a match.")
        self.archived = self._counter("archived_games", "Games that this replica archived.")
        self.archive_backlog = self._gauge(
            "archive_backlog_games", "Finished games that wait for the archive, on all replicas."
        )
        self.archive_down = self._gauge("archive_down", "Whether the archive can't be used.")

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"seti_{name}", meaning, labels, registry=self.registry)

    def _gauge(self, name: str, meaning: str) -> Gauge:
        return Gauge(f"seti_{name}", meaning, registry=self.registry)
