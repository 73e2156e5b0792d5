"""The Dockerfile's steps, in a clean folder instead of a container."""

import os
import shutil
import signal
import subprocess
import sys
import tomllib

import pytest

from tests.deploy.shipped import ROOT, container_of, image_steps, image_variables, pod_of
from tests.support.redis_servers import free_port, wait_until

pytestmark = pytest.mark.tools


def copy_context(context):
    """What .dockerignore lets through."""
    first, *patterns = [
        line for line in (ROOT / ".dockerignore").read_text().splitlines() if line[0] != "#"
    ]
    assert first == "*"
    for pattern in patterns:
        if pattern.startswith("!"):
            copy(ROOT / pattern[1:], context / pattern[1:])
        else:
            for path in list(context.glob(pattern)):
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        # Other tests make and remove these meanwhile.
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(".test-*", "__pycache__"))
    else:
        shutil.copy(source, target)


def build(folder):
    """Returns a function from the image's paths to the folder's. It keeps only the last stage."""

    def inside(word):
        return word.replace("/opt/seti", str(folder / "seti"))

    context, source = folder / "context", folder / "src"
    copy_context(context)
    for step, words in image_steps():
        if step == "COPY" and not words[0].startswith("--from"):
            *origins, target = words
            for origin in origins:
                name = origin if target.endswith("/") else ""
                copy(context / origin, source / inside(target) / name)
        elif step == "RUN":
            assert words[0] == "python"
            # The wheel's test compiles, so this one shows that a missing compiler does no harm.
            without_compiler = os.environ | {"CC": "no-such-compiler"}
            command = [sys.executable, *map(inside, words[1:])]
            subprocess.run(command, cwd=source, env=without_compiler, check=True)
    shutil.rmtree(context)
    shutil.rmtree(source)
    return inside


def test_the_images_steps_make_a_server_that_plays_and_stops(tmp_path):
    inside = build(tmp_path)
    steps = dict(image_steps())
    command = [word.strip("[]") for word in steps["ENTRYPOINT"] + steps["CMD"]]
    address = f"127.0.0.1:{free_port()}"
    variables = {
        "PATH": inside(image_variables()["PATH"]).replace("$PATH", os.defpath),
        "SETI_LISTEN": address,
        "SETI_METRICS_LISTEN": "127.0.0.1:0",
        "HOME": str(tmp_path / "no-home"),
    }

    def succeeds(*words):
        return subprocess.run(words, env=variables, cwd=tmp_path).returncode == 0

    def healthy():
        assert server.poll() is None
        return succeeds("python", inside("/opt/seti/healthcheck.py"), address)

    with subprocess.Popen(command, env=variables, cwd=tmp_path) as server:
        try:
            wait_until(healthy, "the server is healthy")
            # The image's root is read-only, so only the client may write.
            variables["HOME"] = str(tmp_path / "player")
            bot = ["seti", "bot", "random", "--name=Ada", f"--server={address}"]
            assert succeeds(*bot, "--matchmake", "--players=2", "--fill-after=0", "--games=1")
            server.send_signal(signal.SIGTERM)
            assert server.wait(120) == 0
        finally:
            server.kill()
    assert not (tmp_path / "no-home").exists()


def test_the_cluster_runs_this_version_as_the_images_user():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert container_of("seti-replica")["image"] == f"seti-server:{version}"
    user = pod_of("seti-replica")["spec"]["securityContext"]["runAsUser"]
    assert user != 0
    assert dict(image_steps())["USER"] == [f"{user}:{user}"]
