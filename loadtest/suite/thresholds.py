"""When a run stops, and whether it passed. The master decides, on all its workers' figures."""

import logging
from collections.abc import Iterator

import gevent
from locust.env import Environment
from locust.runners import WorkerRunner
from locust.stats import StatsEntry

from loadtest.suite.visitor import protocol_of


def stop_after_enough_games(environment: Environment, **_: object) -> None:
    runner, options = environment.runner, environment.parsed_options
    if not runner or not options or not options.until_games or isinstance(runner, WorkerRunner):
        return

    def watch() -> None:
        while _successes(environment, "whole game") < options.until_games:
            gevent.sleep(0.2)
        runner.quit()

    gevent.spawn(watch)


def set_exit_status(environment: Environment, **_: object) -> None:
    if isinstance(environment.runner, WorkerRunner):
        environment.process_exit_code = 0
        return
    misses = list(_misses(environment))
    for miss in misses:
        logging.error("Threshold missed: %s", miss)
    if not misses:
        logging.info("All thresholds were met")
    environment.process_exit_code = int(bool(misses))


def _misses(environment: Environment) -> Iterator[str]:
    options, total = environment.parsed_options, environment.stats.total
    assert options is not None
    if total.fail_ratio > options.max_error_share:
        yield (
            f"{total.num_failures} errors in {total.num_requests} reports "
            f"(--max-error-share {options.max_error_share:g})"
        )
    if environment.runner and environment.runner.exceptions:
        yield "a user raised an exception, which is shown above"
    for name, share, flag, most in (
        ("move", 0.99, "--max-move-p99-ms", options.max_move_p99_ms),
        ("time to match", 0.95, "--max-match-p95-ms", options.max_match_p95_ms),
    ):
        if not _successes(environment, name):
            yield f'"{name}" was never measured'
        elif (ms := _entry(environment, name).get_response_time_percentile(share)) > most:
            yield f"{name}: p{share * 100:.0f} is {ms} ms ({flag} {most:g})"
    least = max(options.min_games, options.until_games)
    if (games := _successes(environment, "whole game")) < least:
        flag = "--min-games" if least == options.min_games else "--until-games"
        yield f"{games} games were played to their end ({flag} {least:g})"


def _entry(environment: Environment, name: str) -> StatsEntry:
    stats, protocol = environment.stats, protocol_of(environment.host)
    # Locust's own look-up would add an empty row to the report.
    return stats.entries.get((name, protocol)) or StatsEntry(stats, name, protocol)


def _successes(environment: Environment, name: str) -> int:
    entry = _entry(environment, name)
    return entry.num_requests - entry.num_failures
