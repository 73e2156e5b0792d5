"""`seti check-client`: test someone's client against a server that misbehaves on purpose."""

import asyncio
import sys
import textwrap
from collections.abc import Sequence
from typing import Any, TextIO

import click
from click.exceptions import Exit

from seti_bots.spelling import did_you_mean
from seti_cli.check_client.check_run import CheckResult, run_check
from seti_cli.check_client.checks import CHECKS
from seti_cli.check_client.scenario import Scenario
from seti_cli.shared import options
from seti_cli.shared.command_line import Command, Number, argument, flag
from seti_text.prose import printable

_NAMES = [check.name for check in CHECKS]
_INDENT = " " * 6


@click.command(cls=Command, context_settings={"allow_interspersed_args": False})
@argument("command", "-- COMMAND...", "What starts your client.")
@flag("--only CHECK", f"Run just this check: {', '.join(_NAMES)}.", multiple=True)
@flag(
    "--timeout SECONDS",
    "How long the client may take for a step.",
    type=Number(float, 0.1),
    default=15,
)
@options.as_json()
def check_client(
    command: Sequence[str], only: Sequence[str], timeout: float, as_json: bool
) -> None:
    """Test your own client against a local server that misbehaves on purpose.

    COMMAND is started once for each check. It should connect to the address in SETI_SERVER (or
    write {server} among its arguments), register, queue, and play one game to its end.
    """
    for name in only:
        if name not in _NAMES:
            hint = did_you_mean(name, _NAMES) or f"The checks are {', '.join(_NAMES)}."
            raise click.BadParameter(f'no check is called "{name}". {hint}', param_hint="--only")
    checks = [check for check in CHECKS if not only or check.name in only]
    out = sys.stderr if as_json else sys.stdout
    results = asyncio.run(_run(checks, command, timeout, out))
    passed = sum(result["result"] == "passed" for result in results)
    print(f"\n{passed} of {len(checks)} checks passed.", file=out)
    if as_json:
        options.print_json({"passed": passed == len(checks), "checks": results})
    raise Exit(int(passed < len(checks)))


async def _run(
    checks: Sequence[type[Scenario]], command: Sequence[str], timeout: float, out: TextIO
) -> list[dict[str, Any]]:
    results = []
    can_play = True
    for check in checks:
        result: dict[str, Any] = {"name": check.name, "title": check.title, "result": "not run"}
        results.append(result)
        if not can_play:
            print(f"--    {check.name}: not run", file=out)
            continue
        verdict = await run_check(check(), command, timeout)
        _print(check, verdict, out)
        result["result"] = "failed" if verdict.fault else "passed"
        if verdict.fault:
            result |= {"fault": verdict.fault, "advice": verdict.advice, "output": verdict.output}
            can_play = check is not Scenario
    return results


def _print(check: type[Scenario], verdict: CheckResult, out: TextIO) -> None:
    lines = [f"{'FAIL' if verdict.fault else 'ok':<6}{check.name}: {check.title}"]
    if verdict.fault:
        for paragraph in (f"Seen: {verdict.fault}.", f"To mend: {verdict.advice}"):
            lines += textwrap.wrap(paragraph, 80, initial_indent=_INDENT, subsequent_indent=_INDENT)
        lines += [f"{_INDENT}| {printable(line)}" for line in verdict.output]
    print("\n".join(lines), file=out, flush=True)
