"""Has promtool read every query, and evaluate the alerts."""

from pathlib import Path

import pytest
import yaml

from monitoring import QUERIES, RULES
from tools import run

CALLS = 'akin_grpc_call_seconds_count{job="akin-router",method="akin.v1.A/B",code="%s"}'
WITHIN = 'akin_grpc_call_seconds_bucket{method="akin.v1.SearchService/Search",le="%s"}'
REPLICAS = 'akin_cluster_replicas{shard="0",state="%s"}'

# In promtool's notation, "a+bx30" starts at a, and grows by b in each of 30 minutes.
HEALTHY = {
    'up{job="akin-router"}': "1+0",
    'up{job="akin-extractor"}': "1+0",
    "akin_cluster_wanted_replicas": "3+0",
    'akin_cluster_node_state{pod="a",state="down"}': "0+0",
    'akin_cluster_node_state{pod="cut-off",state="down"}': "1+0",
    REPLICAS % "leader": "1+0",
    REPLICAS % "follower": "2+0",
    REPLICAS % "damaged": "0+0",
    "akin_cluster_replica_lag_entries": "3+0",
    "akin_index_disk_free_bytes": "5000000000+0",
    "akin_index_disk_size_bytes": "10000000000+0",
    CALLS % "OK": "0+1000",
    CALLS % "INVALID_ARGUMENT": "0+500",
    WITHIN % "1.6384": "0+1000",
    WITHIN % "0.1024": "0+1000",
    WITHIN % "+Inf": "0+1000",
}


def test_all_queries_parse(tmp_path: Path) -> None:
    rules = [{"record": f"query{i}", "expr": query} for i, query in enumerate(QUERIES)]
    groups = [*RULES["groups"], {"name": "queries", "rules": rules}]
    (tmp_path / "rules").write_text(yaml.dump({"groups": groups}))
    assert "SUCCESS" in run("promtool", "check", "rules", tmp_path / "rules")


@pytest.mark.parametrize(
    ("change", "alerts"),
    [
        ({}, []),
        ({'up{job="akin-router"}': "0+0"}, ["NoRouter"]),
        ({'up{job="akin-extractor"}': "0+0"}, ["NoExtractor"]),
        ({"akin_cluster_wanted_replicas": "0+0"}, ["NoCluster"]),
        ({'akin_cluster_node_state{pod="a",state="down"}': "1+0"}, ["NodeDown"]),
        ({REPLICAS % "leader": "0+0"}, ["ShardWithoutLeader", "ShardUnderReplicated"]),
        ({REPLICAS % "damaged": "1+0"}, ["ReplicaDamaged"]),
        ({"akin_cluster_replica_lag_entries": "0+500"}, ["ReplicaLagging"]),
        ({"akin_index_disk_free_bytes": "1000000000+0"}, ["DiskFilling"]),
        ({"akin_index_disk_free_bytes": "1000+0"}, ["DiskFilling", "DiskFull"]),
        ({CALLS % "UNAVAILABLE": "0+50"}, ["CallsFailing"]),
        ({CALLS % "RESOURCE_EXHAUSTED": "0+200"}, ["SheddingLoad"]),
        ({WITHIN % "+Inf": "0+1100"}, ["SearchesSlow"]),
    ],
)
def test_only_the_right_alerts_fire(
    change: dict[str, str], alerts: list[str], tmp_path: Path
) -> None:
    series = [
        {"series": name, "values": f"{start}x30"} for name, start in (HEALTHY | change).items()
    ]
    firing = {
        "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
        "eval_time": "30m",
        "exp_samples": [{"labels": f'{{alertname="Akin{name}"}}', "value": 1} for name in alerts],
    }
    test = {"interval": "1m", "input_series": series, "promql_expr_test": [firing]}
    (tmp_path / "rules").write_text(yaml.dump(RULES))
    (tmp_path / "test").write_text(yaml.dump({"rule_files": ["rules"], "tests": [test]}))
    assert "SUCCESS" in run("promtool", "test", "rules", tmp_path / "test")
