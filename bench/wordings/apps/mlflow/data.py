"""Writes or prints MLflow's experiments, runs and registered models."""

import sqlite3
import sys

START = 1709283600000
EXPERIMENTS = ["Churn Prediction", "Churn Prediction v2", "Demand Forecast", "Fraud Detection", "Image Tagging", "Sandbox"]
RUNS = [
    (1, "baseline", "0.1", "3", 0.81), (1, "baseline-tuned", "0.05", "4", 0.84), (1, "forest-100", "", "8", 0.87),
    (1, "forest-500", "", "12", 0.89), (1, "boosted-trees", "0.02", "6", 0.92), (1, "neural-net", "0.001", "", 0.9),
    (1, "smoke-test", "0.5", "1", None), (2, "wide-features", "0.02", "6", 0.93), (3, "weekly-arima", "", "", 0.74),
    (3, "daily-arima", "", "", 0.69), (4, "isolation-forest", "", "10", 0.95), (4, "rules-only", "", "", 0.62),
]
MODELS = {"churn-classifier": 3, "churn-classifier-lite": 1, "demand-forecaster": 2, "fraud-scorer": 1, "image-tagger": 0, "legacy-ranker": 0}
STATE = """
select 'experiment ' || name from experiments where lifecycle_stage = 'active'
union all select printf('experiment-tag %s | %s=%s', name, key, value) from experiment_tags join experiments using (experiment_id)
union all select printf('run %s | experiment %d', name, experiment_id) from runs where lifecycle_stage = 'active'
union all select printf('run-tag %s | %s=%s', name, key, value) from tags join runs using (run_uuid)
    where key not like 'mlflow.%' or key = 'mlflow.note.content'
union all select printf('model %s | %s', name, iif(description != '', description, 'no description')) from registered_models
union all select printf('model-tag %s | %s=%s', name, key, value) from registered_model_tags
union all select printf('version %s %d | %s | %s', name, version, current_stage, description) from model_versions
    where current_stage != 'Deleted_Internal'
union all select printf('version-tag %s %d | %s=%s', name, version, key, value) from model_version_tags
union all select printf('alias %s %d | %s', name, version, alias) from registered_model_aliases
"""


def seed() -> None:
    from mlflow import MlflowClient

    client = MlflowClient("sqlite:///mlflow.db", "sqlite:///mlflow.db")
    for name in EXPERIMENTS:
        client.create_experiment(name)
    for i, (experiment, name, rate, depth, accuracy) in enumerate(RUNS):
        start = START + i * 86400000
        run = client.create_run(str(experiment), start, {"mlflow.user": "ada"}, name).info.run_id
        for key, value in {"learning_rate": rate, "max_depth": depth}.items():
            if value:
                client.log_param(run, key, value)
        if accuracy:
            client.log_metric(run, "accuracy", accuracy, start)
            client.log_metric(run, "loss", round(1.1 - accuracy, 2), start)
        if name == "boosted-trees":
            client.set_tag(run, "team", "growth")
        client.set_terminated(run, "FINISHED" if accuracy else "FAILED", start + (i + 2) * 60000)
    for name, versions in MODELS.items():
        client.create_registered_model(name, description="Scores accounts every night." if name == "churn-classifier" else None)
        for version in range(versions):
            client.create_model_version(name, f"artifacts/{name}/{version + 1}")
    client.set_registered_model_tag("churn-classifier", "owner", "priya")
    client.set_registered_model_tag("churn-classifier", "region", "europe")
    client.set_registered_model_alias("churn-classifier", "champion", "2")
    with sqlite3.connect("mlflow.db") as con:
        con.execute("update experiments set creation_time = ?1, last_update_time = ?1, artifact_location = 'artifacts'", [START])
        con.execute("update runs set artifact_uri = 'artifacts'")
        # Fixed run ids keep the screens the same.
        for table in "tags", "params", "metrics", "latest_metrics":
            con.execute(f"update {table} set run_uuid = (select printf('%032x', rowid) from runs where run_uuid = {table}.run_uuid)")
        con.execute("update runs set run_uuid = printf('%032x', rowid)")
        for table in "registered_models", "model_versions":
            con.execute(f"update {table} set creation_time = ?1 + rowid * 86400000, last_updated_time = ?1 + rowid * 86400000", [START])


if sys.argv[1] == "seed":
    seed()
else:
    for (line,) in sqlite3.connect("mlflow.db").execute(STATE):
        print(line)
