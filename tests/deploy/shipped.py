"""The files in deploy/, as their own tools read them."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[2]
DEPLOY = ROOT / "deploy"
SECRETS = {"REDIS_PASSWORD": "0123456789abcdef" * 4, "SETI_ADMIN_TOKEN": "fedcba9876543210" * 4}
ARCHIVE_PASSWORD = "00112233" * 8


def run(*command, cwd=None, **variables):
    """With none of the caller's variables but PATH."""
    environment = {"PATH": os.environ["PATH"], **variables}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def output_of(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def compose_config(*overlays, **variables):
    """Read from a copy, so that an operator's own .env and settings.env play no part."""
    with tempfile.TemporaryDirectory() as folder:
        flags = [
            f"--file={shutil.copy(DEPLOY / name, folder)}" for name in ("compose.yaml", *overlays)
        ]
        flags += ["config", "--format=json", "--no-path-resolution"]
        return run("docker-compose", *flags, HOME=folder, **variables)


@cache
def compose_services(*overlays):
    result = compose_config(*overlays, **SECRETS, ARCHIVE_PASSWORD=ARCHIVE_PASSWORD)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@cache
def manifests(variant):
    """By kind and name. The variant "archive" is `public` with that component uncommented."""
    with tempfile.TemporaryDirectory() as folder:
        variants = Path(shutil.copytree(DEPLOY, f"{folder}/deploy"), "kubernetes")
        if variant == "archive":
            base, variant = variants / "base" / "kustomization.yaml", "public"
            base.write_text(base.read_text().replace("# components:", "components:"))
        built = output_of("kustomize", "build", variants / variant)
    return {(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(built)}


def pod_of(name, variant="base"):
    found = manifests(variant)
    return (found.get(("Deployment", name)) or found["StatefulSet", name])["spec"]["template"]


def container_of(name, variant="base"):
    (container,) = pod_of(name, variant)["spec"]["containers"]
    return container


def image_steps():
    """The Dockerfile, as each instruction with its words."""
    lines = (DEPLOY / "Dockerfile").read_text().splitlines()
    return [(words[0], words[1:]) for line in lines if (words := shlex.split(line, comments=True))]


def image_variables():
    return dict(words[0].split("=", 1) for step, words in image_steps() if step == "ENV")
