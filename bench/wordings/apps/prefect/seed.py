"""Writes the sample data through Prefect's API, in this process."""

import sqlite3

from fastapi.testclient import TestClient
from prefect.server.api.server import create_app

client = TestClient(create_app(webserver_only=True, ephemeral=False))
# Starting the app makes the database.
with client:
    pass


def post(path: str, **body: object) -> str:
    response = client.post(f"/api/{path}/", json=body)
    response.raise_for_status()
    return str(response.json()["id"])


for name, value, tags in [
    ("batch_size", 500, ["etl"]),
    ("batch_size_max", 2000, ["etl"]),
    ("currency", "EUR", ["billing"]),
    ("legacy_bucket", "shop-2019", []),
    ("region", "eu-north", []),
    ("retry_count", 3, ["ops"]),
]:
    post("variables", name=name, value=value, tags=tags)
for name, slots in [("analytics", 4), ("analytics-gpu", 1), ("default", None)]:
    post("work_pools", name=name, type="process", concurrency_limit=slots)
for name, slots in [("database", 10), ("database-replica", 25), ("mailer", 2)]:
    post("v2/concurrency_limits", name=name, limit=slots)
for flow, name, tags, run, state in [
    ("sync-orders", "nightly-sync", ["etl"], "amber-otter", "Completed"),
    ("sync-orders", "nightly-sync-eu", ["etl"], "amber-owl", "Failed"),
    ("send-invoices", "monthly-invoices", ["billing"], "brave-heron", "Completed"),
    ("train-model", "weekly-training", [], "calm-lynx", "Crashed"),
]:
    flow_id = post("flows", name=flow)
    deployment = post("deployments", name=name, flow_id=flow_id, tags=tags, work_pool_name="analytics")
    post("flow_runs", name=run, flow_id=flow_id, deployment_id=deployment, tags=tags,
         state={"type": state.upper(), "name": state})

with sqlite3.connect("prefect.db") as db:
    at = "datetime('2024-03-05 10:00', rowid || ' minutes') || '.000000'"
    for table in ["variable", "work_pool", "flow", "deployment", "flow_run"]:
        db.execute(f"UPDATE {table} SET created = {at}, updated = {at}")
    db.execute(f"UPDATE flow_run SET expected_start_time = {at}, start_time = {at}, end_time = {at}, state_timestamp = {at}")
