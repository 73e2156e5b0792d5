"""Run the Locust suite against a fresh Redis and replicas on loopback, and stop them all.

Any other flag goes to Locust: see `locust -f loadtest/locustfile.py --help`.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil

from loadtest.service import LOOPBACK, ROOT, LoadError, child, free_port, run_to_the_end, service

_LOCUST = [sys.executable, "-m", "locust", "-f", str(ROOT / "loadtest" / "locustfile.py")]
# For Locust to start and to write its reports, beyond the run itself.
_SPARE_SECONDS = 180
_FLAGS_OF_OURS = ("-H", "--host", "-t", "--run-time", "--master", "--worker", "--processes")


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) > 0):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number above zero')
    return int(text)


def _arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        "python -m loadtest.run",
        description=__doc__,
        allow_abbrev=False,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    option = parser.add_argument
    option("--users", type=_count, default=50, help="four in five play, and the others watch")
    option("--seconds", type=_count, default=90, help="the length of the run")
    option("--replicas", type=_count, default=2, help="processes of `seti serve`")
    option("--gateways", type=_count, help="play by HTTP, through so many of `seti web`")
    option("--workers", type=_count, default=2, help="Locust's worker processes")
    option("--out", type=Path, default=Path("results/loadtest"), help="for reports and logs")
    options, for_locust = parser.parse_known_args()
    for flag in for_locust:
        if flag.partition("=")[0] in _FLAGS_OF_OURS:
            parser.error(f"this command sets {flag} itself. To choose it, run `locust` directly.")
        if flag.startswith("--tls"):
            parser.error(f"these replicas have no TLS. For {flag}, run `locust` directly.")
    return options, for_locust


def main() -> int:
    options, for_locust = _arguments()
    out: Path = options.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    report = out / "report.html"
    report.unlink(missing_ok=True)
    with ExitStack() as stack:
        running = stack.enter_context(
            service(options.replicas, out, gateways=options.gateways or 0)
        )
        urls = [f"http://{gateway.address}" for gateway in running.gateways]
        hosts = urls or [replica.address for replica in running.replicas]
        port = free_port()
        worker = [*_LOCUST, "--worker", f"--master-host={LOOPBACK}", f"--master-port={port}"]
        logs = [out / f"worker-{number + 1}.log" for number in range(options.workers)]
        workers = {log: stack.enter_context(child(worker, log)) for log in logs}
        master = [
            *_LOCUST,
            *("--headless", "--only-summary", f"--html={report}", f"--csv={out / 'locust'}"),
            *("--master", f"--master-bind-host={LOOPBACK}", f"--master-bind-port={port}"),
            *(f"--expect-workers={options.workers}", "--expect-workers-max-wait=120"),
            *(f"--users={options.users}", f"--spawn-rate={max(20, options.users // 10)}"),
            *for_locust,
            # Last, so that they hold however Locust reads the flags before them.
            f"--run-time={options.seconds}s",
            f"--host={','.join(hosts)}",
        ]
        try:
            status = stack.enter_context(child(master)).wait(options.seconds + _SPARE_SECONDS)
        except psutil.TimeoutExpired:
            raise LoadError(f"Locust didn't stop in time. The logs are in {out}.") from None
        faults = running.faults()
        faults += [f"a worker of Locust died: see {log}" for log in logs if workers[log].poll()]
    if report.exists():
        print(f"Report: {report}")
    if faults:
        raise LoadError("\n".join(faults))
    return 0 if status == 0 else 1


if __name__ == "__main__":
    sys.exit(run_to_the_end(main))
