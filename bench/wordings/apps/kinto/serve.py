"""Fills an in-memory Kinto with the sample data, then serves it."""

import base64
import itertools
import json
import os

import kinto
import waitress
from webob import Request

app = kinto.main({}, **{
    "kinto.storage_backend": "kinto.core.storage.memory",
    "kinto.cache_backend": "kinto.core.cache.memory",
    "kinto.permission_backend": "kinto.core.permission.memory",
    "kinto.includes": "kinto.plugins.admin kinto.plugins.accounts kinto.plugins.history",
    "kinto.account_create_principals": "system.Everyone",
    "kinto.bucket_create_principals": "account:ada",
    "kinto.experimental_permissions_endpoint": "true",
    "kinto.userid_hmac_secret": "sample",
    "multiauth.policies": "account",
    "multiauth.policy.account.use": "kinto.plugins.accounts.AccountsPolicy",
})
clock = itertools.count(1709632800000)


def put(path: str, **data: object) -> None:
    data["last_modified"] = next(clock)
    request = Request.blank(f"/v1/{path}", method="PUT", content_type="application/json")
    request.text = json.dumps({"data": {key: value for key, value in data.items() if value is not None}})
    if not path.startswith("accounts"):
        request.authorization = ("Basic", base64.b64encode(b"ada:correct-horse-9").decode())
    response = request.get_response(app)
    assert response.status_code == 201, response.text


def collection(path: str, fields: dict[str, dict[str, object]], rows: list[tuple[object, ...]]) -> None:
    properties = {name: {"title": name.capitalize(), **field} for name, field in fields.items()}
    put(path, schema={"type": "object", "properties": properties}, uiSchema={"ui:order": [*fields]},
        displayFields=[*fields], sort="name")
    for i, row in enumerate(rows, 1):
        put(f"{path}/records/r{100 + i}", **dict(zip(fields, row)))


put("accounts/ada", password="correct-horse-9")
put("buckets/shop")
put("buckets/office")
put("buckets/shop/groups/editors", members=["account:ada", "account:grace"])
put("buckets/shop/groups/editors-eu", members=["account:linus"])
collection("buckets/shop/collections/products", {
    "name": {"type": "string"},
    "category": {"type": "string", "enum": ["Furniture", "Lighting", "Stationery"]},
    "price": {"type": "number"},
    "featured": {"type": "boolean"},
}, [
    ("Desk Lamp", "Lighting", 39, True),
    ("Desk Lamp XL", "Lighting", 59, False),
    ("Fountain Pen", "Stationery", 18, False),
    ("Notebook A5", "Stationery", None, False),
    ("Oak Shelf", "Furniture", 120, True),
    ("Office Chair", "Furniture", 210, False),
    ("Stool", None, 25, False),
])
collection("buckets/shop/collections/suppliers", {"name": {"type": "string"}, "city": {"type": "string"}}, [
    ("Nordlys AS", "Bergen"), ("Papier Weber", "Basel"), ("Timber & Co", None),
])
collection("buckets/office/collections/rooms", {"name": {"type": "string"}, "seats": {"type": "integer"}}, [
    ("Room 12", 4), ("Room 21", 10),
])
waitress.serve(app, host="127.0.0.1", port=int(os.environ["PORT"]))
