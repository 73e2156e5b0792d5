"""Prometheus' configuration and rules, against promtool and the metrics that really exist."""

import re

import pytest
import yaml

from tests.deploy.shipped import DEPLOY, compose_services, image_variables, output_of
from tests.deploy.stack import GATEWAY_HOSTS, HOSTS, scrape

pytestmark = pytest.mark.tools

CONFIG = DEPLOY / "config"
RULES = yaml.safe_load((CONFIG / "alerts.yaml").read_text())["groups"][0]["rules"]
# For each alert, series with a sample a minute: when all is well, and when it must fire.
SERIES = {
    "SetiUnreachable": {'haproxy_backend_active_servers{proxy="replicas"}': ("2x30", "0x30")},
    "SetiReplicaDown": {'up{job="seti"}': ("1x29 0", "0x30")},
    "SetiStoreDown": {"seti_store_up": ("1x30", "0.5x30")},
    "SetiStoreFull": {'seti_refusals_total{reason="STORE_FULL"}': ("3x30", "0+1x30")},
    "SetiFaults": {"seti_faults_total": ("1x30", "0x25 1x5")},
    "SetiSlowMoves": {
        'seti_move_seconds_bucket{le="0.1"}': ("0+1000x30", "0+980x30"),
        'seti_move_seconds_bucket{le="0.25"}': ("0+1000x30", "0+1000x30"),
        'seti_move_seconds_bucket{le="+Inf"}': ("0+1000x30", "0+1000x30"),
    },
    "SetiReplicaBusy": {'process_cpu_seconds_total{job="seti"}': ("0+30x30", "0+50x30")},
    "SetiWakeupsDown": {"seti_wakeups_up": ("1x29 0", "0x30")},
    "SetiLogLost": {"seti_log_lines_lost_total": ("1x30", "0x25 1x5")},
    "SetiOutboxBehind": {"seti_outbox_changes": ("5x29 500", "0+10x30")},
    "SetiArchiveDown": {"seti_archive_down": ("0x29 1", "1x30")},
    "SetiArchiveBehind": {"seti_archive_backlog_games": ("60x25 900x5", "0+50x30")},
    "SetiWebUnreachable": {'haproxy_backend_active_servers{proxy="gateways"}': ("2x30", "0x30")},
    "SetiGatewayDown": {'up{job="seti-web"}': ("1x29 0", "0x30")},
    "SetiWebFaults": {"seti_web_faults_total": ("1x30", "0x25 1x5")},
}


def test_prometheus_scrapes_what_compose_runs():
    output_of("promtool", "check", "config", CONFIG / "prometheus.yaml")
    jobs = yaml.safe_load((CONFIG / "prometheus.yaml").read_text())["scrape_configs"]
    services = compose_services()
    listening = {
        name: image_variables()[f"SETI_{'WEB_' * name.startswith('web')}METRICS_LISTEN"]
        for name, service in services.items()
        if "build" in service
    }
    listening["proxy"] = services["proxy"]["environment"]["PROXY_STATUS_LISTEN"]
    assert {target for job in jobs for target in job["static_configs"][0]["targets"]} == {
        address.replace("0.0.0.0", name) for name, address in listening.items()
    }


@pytest.mark.parametrize("failing", [None, *(rule["alert"] for rule in RULES)])
def test_each_alert_fires_for_its_own_trouble_alone(failing, tmp_path):
    case = {
        "interval": "1m",
        "input_series": [
            {"series": series, "values": values[alert == failing]}
            for alert, inputs in SERIES.items()
            for series, values in inputs.items()
        ],
        "promql_expr_test": [
            {
                "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                "eval_time": "30m",
                "exp_samples": [{"labels": f'{{alertname="{failing}"}}', "value": 1}]
                if failing
                else [],
            }
        ],
    }
    path = tmp_path / "case.yaml"
    path.write_text(yaml.safe_dump({"rule_files": [str(CONFIG / "alerts.yaml")], "tests": [case]}))
    output_of("promtool", "test", "rules", path)


async def test_every_series_that_an_alert_needs_is_exported_from_the_start(stack):
    await stack.start(HOSTS[:1], gateways=GATEWAY_HOSTS[:1])
    samples = scrape(f"{HOSTS[0]}:{stack.metrics_port}") + scrape(stack.status_address)
    samples += scrape(f"{GATEWAY_HOSTS[0]}:{stack.metrics_port}")
    # Prometheus itself adds `up` and the label `job`.
    for series in {
        series for inputs in SERIES.values() for series in inputs if series[:3] != "up{"
    }:
        labels = set(re.findall(r'(\w+)="(.*?)"', series)) - {("job", "seti")}
        assert any(
            sample.name == series.partition("{")[0] and labels <= sample.labels.items()
            for sample in samples
        ), series
