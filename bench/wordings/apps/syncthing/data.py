"""Writes or prints Syncthing's folders, devices and settings."""

import copy
import json
import os
import pathlib
import sys
import urllib.request
import xml.etree.ElementTree as ET
from typing import Any

DEVICES = {
    "Attic NAS": "JLP4X37-BA54GI7-47PAFNV-THPXH5U-ZR4UEZT-OMZTD4F-XIP55ZP-6MZLEAB",
    "Kitchen Tablet": "CYYXPVG-7XHRCNA-RWOQLB6-IQ4S5SQ-SHZ3UPT-UL53OFA-64V7QRD-BOWM5QL",
    "Old Phone": "G7QV452-S2Q4IRS-TLMHG4R-56OTQBD-CLMXDVC-UPLKDYH-NUEQWOW-OY3V5QS",
    "Work Laptop": "JIRT72K-UDIWNQV-VLZVSYG-G4LSEHJ-O4OB5KK-S53Q5RZ-2ECW7PY-2N4A3AI",
    "Work Laptop 2": "GUCADUL-SDB2LKU-JXPVJLL-IWNSJG2-E2OCDVE-7677RCD-SGB3EKF-OT7SYA4",
}
FOLDERS = {
    "Documents": ["Attic NAS", "Work Laptop"], "Invoices 2023": ["Attic NAS"], "Invoices 2024": ["Work Laptop"], "Music": [],
    "Photos": ["Attic NAS", "Kitchen Tablet"], "Photos Archive": ["Attic NAS"], "Recipes": ["Kitchen Tablet"], "Scratch": [],
}
# Nothing leaves loopback.
OPTIONS = {
    "listenAddress": "tcp://127.0.0.1:0", "globalAnnounceEnabled": "false", "localAnnounceEnabled": "false", "relaysEnabled": "false",
    "natEnabled": "false", "startBrowser": "false", "urAccepted": "-1", "urSeen": "3", "autoUpgradeIntervalH": "0",
    "crashReportingEnabled": "false", "stunKeepaliveStartS": "0", "globalAnnounceServer": "", "stunServer": "",
    "urURL": "", "releasesURL": "", "crashReportingURL": "", "setLowPriority": "false",
}


def seed() -> None:
    tree: Any = ET.parse("config/config.xml")
    tree.find("device").set("name", "Studio Desktop")
    tree.find("gui/apikey").text = "sample"
    tree.find("options").remove(tree.find("options/unackedNotificationID"))
    for key, value in OPTIONS.items():
        tree.find(f"options/{key}").text = value
    for name, device_id in DEVICES.items():
        device = copy.deepcopy(tree.find("defaults/device"))
        device.attrib.update(id=device_id, name=name)
        tree.getroot().append(device)
    for i, (label, shared) in enumerate(FOLDERS.items()):
        folder = copy.deepcopy(tree.find("defaults/folder"))
        slug = label.lower().replace(" ", "-")
        folder.attrib.update(id=slug, label=label, path=f"files/{slug}", fsWatcherEnabled="false")
        folder.find("paused").text = str(label == "Music").lower()
        for name in shared:
            ET.SubElement(folder, "device", id=DEVICES[name])
        tree.getroot().append(folder)
        pathlib.Path(f"files/{slug}/.stfolder").mkdir(parents=True)
        for n in range(i + 3):
            pathlib.Path(f"files/{slug}/{n}.txt").write_text(label)
    tree.write("config/config.xml")


def show(prefix: str, record: dict[str, Any], keys: str) -> None:
    print(prefix, *(f"{key}={str(record[key]).lower()}" for key in keys.split()))


def state() -> None:
    request = urllib.request.Request(f"http://127.0.0.1:{os.environ['PORT']}/rest/config", headers={"X-API-Key": "sample"})
    response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    config, me = json.load(response), response.headers["X-Syncthing-Id"]
    names = {device["deviceID"]: device["name"] for device in config["devices"]}
    for device in config["devices"]:
        show(f"device {device['name']} |", device, "paused compression introducer autoAcceptFolders untrusted maxRecvKbps maxSendKbps addresses")
    for folder in config["folders"]:
        folder["versioning"] = folder["versioning"]["type"] or "none"
        show(f"folder {folder['label']} |", folder, "paused type rescanIntervalS fsWatcherEnabled order ignorePerms versioning")
        for device in folder["devices"]:
            if device["deviceID"] != me:
                print(f"share {folder['label']} | {names[device['deviceID']]}")
    for key in "maxRecvKbps maxSendKbps startBrowser natEnabled relaysEnabled globalAnnounceEnabled localAnnounceEnabled minHomeDiskFree".split():
        show("setting", config["options"], key)
    show("gui", config["gui"], "theme user useTLS")


if sys.argv[1] == "seed":
    seed()
else:
    state()
