"""The queries of the alerts and of the dashboard."""

import json
from typing import Any

import yaml

from tools import K8S

FOLDER = K8S / "components/prometheus"
RULES: dict[str, Any] = yaml.safe_load((FOLDER / "prometheusrule.yaml").read_text())["spec"]
QUERIES: list[str] = [
    *(rule["expr"] for group in RULES["groups"] for rule in group["rules"]),
    *(
        target["expr"].replace("$__rate_interval", "1m")
        for panel in json.loads((FOLDER / "dashboard.json").read_text())["panels"]
        for target in panel["targets"]
    ),
]
