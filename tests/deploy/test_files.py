"""The compose file and the manifests: valid, safe by default, and true to the real server."""

import asyncio
import re
import sys

import pytest

from seti_cli.web.command import web
from seti_server.settings import Settings
from tests.deploy.shipped import (
    ARCHIVE_PASSWORD,
    DEPLOY,
    SECRETS,
    compose_config,
    compose_services,
    container_of,
    image_variables,
    manifests,
    pod_of,
    run,
)
from tests.deploy.stack import HOSTS, get
from tests.support.server_clients import health_of
from tests.support.server_processes import clean_environment

pytestmark = pytest.mark.tools

WORKLOADS = ("seti-replica", "seti-gateway", "seti-proxy", "seti-redis")
PROXY_CONFIG = (DEPLOY / "config" / "haproxy.cfg").read_text()


def named(kind, prefix):
    """kustomize adds a hash to the names that it generates."""
    (found,) = (v for (k, name), v in manifests("base").items() if k == kind and prefix in name)
    return found


def pod_variables(name, variant="base"):
    """What the container sees, given a Secret with the keys that the manual says."""
    secret = {"admin-token": "SETI_ADMIN_TOKEN", "redis-password": "REDIS_PASSWORD"}
    container, variables = container_of(name, variant), {}
    for source in container.get("envFrom", ()):
        variables |= named("ConfigMap", source["configMapRef"]["name"])["data"]
    for each in container.get("env", ()):
        if "value" in each:
            value = re.sub(r"\$\((\w+)\)", lambda found: variables[found[1]], each["value"])
        elif each["valueFrom"].get("secretKeyRef") == {"name": "seti-archive", "key": "password"}:
            value = ARCHIVE_PASSWORD
        elif reference := each["valueFrom"].get("secretKeyRef"):
            assert reference == {"name": "seti-secrets", "key": reference["key"]}
            value = SECRETS[secret[reference["key"]]]
        else:
            value = manifests(variant)["Deployment", name]["metadata"]["namespace"]
        variables[each["name"]] = value
    return variables


@pytest.fixture
def settings_from(monkeypatch):
    def load(variables):
        monkeypatch.setattr("os.environ", clean_environment() | image_variables() | variables)
        return Settings()

    return load


def test_every_variable_that_the_files_name_is_a_setting():
    files = [path for path in DEPLOY.rglob("*") if path.suffix in (".yaml", ".cfg")]
    files += [DEPLOY / "Dockerfile", DEPLOY.parent / "docs" / "deploying.md"]
    names = {
        name for path in files for name in re.findall(r"SETI_([A-Z_]+)\b(?!\*)", path.read_text())
    }
    assert "REDIS" in names
    of_gateways = {f"web_{flag.opts[0][2:].replace('-', '_')}" for flag in web.params}
    assert {name.lower() for name in names} <= Settings.model_fields.keys() | of_gateways


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("given", [None, ""])
def test_compose_refuses_to_start_without_a_secret(secret, given):
    variables = {k: v for k, v in (SECRETS | {secret: given}).items() if v is not None}
    result = compose_config(**variables)
    assert result.returncode
    assert secret in result.stderr
    assert "openssl rand" in result.stderr


@pytest.mark.parametrize("overlays", [(), ("compose.tls.yaml", "compose.archive.yaml")])
def test_compose_publishes_only_the_proxy_and_prometheus_on_loopback(overlays):
    published = {
        (name, port["host_ip"])
        for name, service in compose_services(*overlays).items()
        for port in service.get("ports", ())
    }
    assert published == {("proxy", "127.0.0.1"), ("prometheus", "127.0.0.1")}


def test_composes_parts_find_each_other(settings_from):
    services = compose_services()
    proxy = services["proxy"]
    alias, port = proxy["environment"]["PROXY_REPLICAS"].split(":")
    assert proxy["environment"]["PROXY_LISTEN"] == f"0.0.0.0:{proxy['ports'][0]['target']}"
    for replica in (services["seti-1"], services["seti-2"]):
        settings = settings_from(replica["environment"])
        assert settings.listen == f"0.0.0.0:{port}"
        assert settings.trusted_proxies
        assert replica["healthcheck"]["test"][-1] == f"127.0.0.1:{port}"
        assert replica["networks"]["inside"]["aliases"] == [alias]
        assert int(replica["stop_grace_period"].removesuffix("s")) > settings.drain_timeout + 5
    for service in services.values():
        for volume in service.get("volumes", ()):
            assert volume["type"] == "volume" or (DEPLOY / volume["source"]).is_file()


def test_the_clusters_parts_find_each_other(settings_from):
    settings = settings_from(pod_variables("seti-replica"))
    pod, container = pod_of("seti-replica"), container_of("seti-replica")
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert settings.listen == f"0.0.0.0:{ports['grpc']}"
    assert settings.metrics_listen == f"0.0.0.0:{ports['metrics']}"
    assert pod["metadata"]["annotations"]["prometheus.io/port"] == str(ports["metrics"])
    for probe in ("startupProbe", "readinessProbe", "livenessProbe"):
        assert container[probe]["grpc"]["port"] == ports["grpc"]
    assert pod["spec"]["terminationGracePeriodSeconds"] > settings.drain_timeout + 5

    redis_port = manifests("base")["Service", "seti-redis"]["spec"]["ports"][0]["port"]
    redis_url = f"redis://:{pod_variables('seti-redis')['REDISCLI_AUTH']}@seti-redis:{redis_port}"
    assert settings.redis.get_secret_value() == redis_url
    name, port = pod_variables("seti-proxy")["PROXY_REPLICAS"].split(":")
    service, namespace, *_ = name.split(".")
    service = manifests("base")["Service", service]
    assert (service["metadata"]["namespace"], int(port)) == (namespace, ports["grpc"])
    assert service["spec"]["clusterIP"] == "None"

    places = int(re.search(r"server-template replica (\d+)", PROXY_CONFIG)[1])
    assert named("HorizontalPodAutoscaler", "seti-replica")["spec"]["maxReplicas"] < places


def gateway_flags(variables, monkeypatch):
    monkeypatch.setattr("os.environ", clean_environment() | image_variables() | variables)
    return web.make_context("web", []).params


def test_composes_gateways_stand_between_two_ports_of_the_proxy(monkeypatch):
    services = compose_services()
    proxy = services["proxy"]["environment"]
    published = {f"0.0.0.0:{port['target']}" for port in services["proxy"]["ports"]}
    assert published == {proxy["PROXY_LISTEN"], proxy["PROXY_WEB_LISTEN"]}
    alias, port = proxy["PROXY_GATEWAYS"].split(":")
    for gateway in (services["web-1"], services["web-2"]):
        flags = gateway_flags(gateway["environment"], monkeypatch)
        assert (gateway["command"], flags["listen"]) == (["web"], f"0.0.0.0:{port}")
        assert flags["servers"] == (proxy["PROXY_INNER_LISTEN"].replace("0.0.0.0", "proxy"),)
        assert flags["trusted_proxies"]
        assert gateway["networks"] == {"inside": {"aliases": [alias]}}
        assert f"127.0.0.1:{port}" in gateway["healthcheck"]["test"][-1]


def test_the_clusters_gateways_alone_reach_the_proxys_inner_port(monkeypatch):
    found, proxy = manifests("public"), pod_variables("seti-proxy")
    flags = gateway_flags(pod_variables("seti-gateway"), monkeypatch)
    ports = {port["name"]: port["containerPort"] for port in container_of("seti-gateway")["ports"]}
    assert flags["listen"] == f"0.0.0.0:{ports['http']}"
    assert flags["metrics_listen"] == f"0.0.0.0:{ports['metrics']}"
    assert proxy["PROXY_GATEWAYS"] == f"seti-gateways.seti.svc.cluster.local:{ports['http']}"
    assert found["Service", "seti-gateways"]["spec"]["clusterIP"] == "None"

    (inner,) = found["Service", "seti-inner"]["spec"]["ports"]
    assert flags["servers"] == (f"seti-inner:{inner['port']}",)
    assert proxy["PROXY_INNER_LISTEN"] == f"0.0.0.0:{inner['port']}"
    rules = found["NetworkPolicy", "seti-proxy"]["spec"]["ingress"]
    (rule,) = (each for each in rules if {"port": inner["targetPort"]} in each["ports"])
    gateways = found["Deployment", "seti-gateway"]["spec"]["selector"]
    assert rule["from"] == [{"podSelector": gateways}]
    public = {
        port["port"]: port["targetPort"] for port in found["Service", "seti"]["spec"]["ports"]
    }
    assert public == {50051: "grpc", 443: "web"}


@pytest.mark.parametrize("variant", ["base", "public", "archive"])
def test_every_selector_and_named_port_has_its_pod(variant):
    def selected(labels):
        (name,) = (
            name
            for name in WORKLOADS + ("seti-postgres",) * (variant == "archive")
            if labels.items() <= pod_of(name, variant)["metadata"]["labels"].items()
        )
        return {port["name"] for port in container_of(name, variant)["ports"]}

    for (kind, _), manifest in manifests(variant).items():
        spec = manifest.get("spec")
        if kind == "Service":
            assert {port["targetPort"] for port in spec["ports"]} <= selected(spec["selector"])
        elif kind == "NetworkPolicy":
            opened = {port["port"] for rule in spec["ingress"] for port in rule["ports"]}
            assert opened <= selected(spec["podSelector"]["matchLabels"])
        elif kind == "PodDisruptionBudget":
            assert selected(spec["selector"]["matchLabels"])
        elif kind == "HorizontalPodAutoscaler":
            target = spec["scaleTargetRef"]
            assert "replicas" not in manifests(variant)[target["kind"], target["name"]]["spec"]


def test_the_replicas_find_the_archive(settings_from):
    def url_of(variables, host, port):
        user, password, name = (variables[f"POSTGRES_{x}"] for x in ("USER", "PASSWORD", "DB"))
        assert (password, variables["PGUSER"]) == (ARCHIVE_PASSWORD, user)
        return f"postgresql://{user}:{password}@{host}:{port}/{name}"

    assert "ARCHIVE_PASSWORD" in compose_config("compose.archive.yaml", **SECRETS).stderr
    services, found = compose_services("compose.archive.yaml"), manifests("archive")
    postgres, service = services["postgres"], found["Service", "seti-postgres"]
    in_compose = url_of(postgres["environment"], "postgres", 5432)
    port = service["spec"]["ports"][0]["port"]
    in_the_cluster = url_of(pod_variables("seti-postgres", "archive"), "seti-postgres", port)
    for variables, url in (
        (services["seti-1"]["environment"], in_compose),
        (services["seti-2"]["environment"], in_compose),
        (pod_variables("seti-replica", "archive"), in_the_cluster),
    ):
        settings = settings_from(variables)
        assert (settings.archive.get_secret_value(), bool(settings.redis)) == (url, True)
    assert postgres["networks"].keys() == services["seti-1"]["networks"].keys()
    assert postgres["image"] == container_of("seti-postgres", "archive")["image"]
    assert service["metadata"]["namespace"] == "seti"


def test_the_manifests_hold_no_secret_and_only_tls_leaves_the_cluster():
    def exposed(variant):
        services = (v for (kind, _), v in manifests(variant).items() if kind == "Service")
        return [each["metadata"]["name"] for each in services if "type" in each["spec"]]

    assert "Secret" not in {kind for kind, _ in manifests("public")}
    assert (exposed("base"), exposed("public")) == ([], ["seti"])
    assert "PROXY_CERTIFICATE" in pod_variables("seti-proxy", "public")


def test_the_proxy_is_given_the_variables_that_it_reads():
    read = set(re.findall(r"\$\{(\w+)\}", PROXY_CONFIG)) - {"PROXY_DNS"}
    assert compose_services("compose.tls.yaml")["proxy"]["environment"].keys() == read
    assert pod_variables("seti-proxy", "public").keys() - {"NAMESPACE"} == read


def test_the_proxy_runs_without_the_gateways_variables():
    variables = compose_services()["proxy"]["environment"]
    released = {k: variables[k] for k in ("PROXY_LISTEN", "PROXY_STATUS_LISTEN", "PROXY_REPLICAS")}
    result = run("haproxy", "-c", "-f", DEPLOY / "config" / "haproxy.cfg", **released)
    assert result.returncode == 0, result.stderr


def test_the_proxy_outwaits_heartbeats():
    timeouts = re.findall(r"timeout (?:client|server) (\d+)s", PROXY_CONFIG)
    assert len(timeouts) == 2
    assert min(map(int, timeouts)) > 3 * Settings.model_fields["heartbeat_interval"].default


def test_compose_and_the_cluster_run_the_same_programs():
    for service in ("proxy", "redis"):
        composed, container = compose_services()[service], container_of(f"seti-{service}")
        assert composed["image"] == container["image"]
        arguments = [
            word.replace("$(REDISCLI_AUTH)", SECRETS["REDIS_PASSWORD"])
            for word in container["args"]
        ]
        assert composed["command"] == arguments
    redis_probe = container_of("seti-redis")["readinessProbe"]["exec"]["command"]
    assert compose_services()["redis"]["healthcheck"]["test"] == ["CMD", *redis_probe]


async def test_without_redis_everything_is_unready_but_nothing_is_restarted(stack):
    await stack.start(HOSTS[:1])
    address = f"{HOSTS[0]}:{stack.replica_port}"
    replica, proxy = container_of("seti-replica"), container_of("seti-proxy")

    async def probes(name):
        return [
            await health_of(address, replica[name]["grpc"].get("service", "")) == "SERVING",
            get(stack.status_address, proxy[name]["httpGet"]["path"])[0] == 200,
        ]

    async def commands(password=SECRETS["REDIS_PASSWORD"]):
        program, *words = container_of("seti-redis")["readinessProbe"]["exec"]["command"]
        results = [
            await asyncio.to_thread(run, sys.executable, DEPLOY / "healthcheck.py", address),
            run(program, "-p", str(stack.redis_port), *words, REDISCLI_AUTH=password),
        ]
        return [result.returncode == 0 for result in results]

    assert await probes("readinessProbe") + await commands() == [True] * 4
    assert await commands("wrong") == [True, False]
    stack.redis_process.kill()
    await stack.until_healthy(0)
    assert await probes("readinessProbe") + await commands() == [False] * 4
    assert await probes("livenessProbe") == [True, True]
    assert replica["startupProbe"]["grpc"] == replica["livenessProbe"]["grpc"]
