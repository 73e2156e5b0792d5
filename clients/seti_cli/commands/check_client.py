"""`seti check-client`: test someone's client against a server that misbehaves on purpose."""

import asyncio
import sys
import textwrap
from collections.abc import Sequence
from typing import Annotated, Any, TextIO

import typer

from seti_bots.spelling import did_you_mean
from seti_cli import options
from seti_cli.conformance.checks import CHECKS
from seti_cli.conformance.stage import Stage
from seti_cli.conformance.trial import Verdict, run_trial
from seti_text.prose import printable

app = typer.Typer()

_NAMES = [check.name for check in CHECKS]
_INDENT = " " * 6


@app.command(context_settings={"allow_interspersed_args": False})
def check_client(
    command: Annotated[
        list[str], typer.Argument(metavar="-- COMMAND...", help="What starts your client.")
    ],
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CHECK", help=f"Run just this check: {', '.join(_NAMES)}."),
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(min=0.1, metavar="SECONDS", help="How long the client may take for a step."),
    ] = 15,
    as_json: options.Json = False,
) -> None:
    """Test your own client against a local server that misbehaves on purpose.

    COMMAND is started once for each check. It should connect to the address in SETI_SERVER (or
    write {server} among its arguments), register, queue, and play one game to its end.
    """
    for name in only or ():
        if name not in _NAMES:
            hint = did_you_mean(name, _NAMES) or f"The checks are {', '.join(_NAMES)}."
            raise typer.BadParameter(f'no check is called "{name}". {hint}', param_hint="--only")
    checks = [check for check in CHECKS if not only or check.name in only]
    out = sys.stderr if as_json else sys.stdout
    results = asyncio.run(_run(checks, command, timeout, out))
    passed = sum(result["result"] == "passed" for result in results)
    print(f"\n{passed} of {len(checks)} checks passed.", file=out)
    if as_json:
        options.print_json({"passed": passed == len(checks), "checks": results})
    raise typer.Exit(int(passed < len(checks)))


async def _run(
    checks: Sequence[type[Stage]], command: Sequence[str], timeout: float, out: TextIO
) -> list[dict[str, Any]]:
    results = []
    can_play = True
    for check in checks:
        result: dict[str, Any] = {"name": check.name, "title": check.title, "result": "not run"}
        results.append(result)
        if not can_play:
            print(f"--    {check.name}: not run", file=out)
            continue
        verdict = await run_trial(check(), command, timeout)
        _print(check, verdict, out)
        result["result"] = "failed" if verdict.fault else "passed"
        if verdict.fault:
            result |= {"fault": verdict.fault, "advice": verdict.advice, "output": verdict.output}
            can_play = check is not Stage
    return results


def _print(check: type[Stage], verdict: Verdict, out: TextIO) -> None:
    lines = [f"{'FAIL' if verdict.fault else 'ok':<6}{check.name}: {check.title}"]
    if verdict.fault:
        for paragraph in (f"Seen: {verdict.fault}.", f"To mend: {verdict.advice}"):
            lines += textwrap.wrap(paragraph, 80, initial_indent=_INDENT, subsequent_indent=_INDENT)
        lines += [f"{_INDENT}| {printable(line)}" for line in verdict.output]
    print("\n".join(lines), file=out, flush=True)
