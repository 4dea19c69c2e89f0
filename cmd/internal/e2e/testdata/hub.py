"""Starts a JupyterHub in a new network namespace, and has each student run the notebook that bears their name."""

import fcntl
import json
import secrets
import socket
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import requests
import websocket

HUB = "127.0.0.1:8000"
TOKEN = secrets.token_hex(16)
PATIENCE = 1800
prefix, hand_out, handed_in = (Path(argument) for argument in sys.argv[1:])


def raise_loopback():
    set_flags, up = 0x8914, 1
    with socket.socket() as control:
        fcntl.ioctl(control, set_flags, struct.pack("16sH22x", b"lo", up))


def start_hub():
    config = {
        "JupyterHub": {
            "bind_url": f"http://{HUB}",
            "authenticator_class": "null",
            "spawner_class": "simple",
            "services": [{"name": "test", "api_token": TOKEN}],
            "load_roles": [
                {
                    "name": "test",
                    "services": ["test"],
                    "scopes": ["admin:users", "admin:servers", "access:servers"],
                }
            ],
        },
        "SimpleLocalProcessSpawner": {
            "home_dir_template": str(Path("homes/{username}").absolute())
        },
        "Spawner": {
            "args": ["--allow-root"],
            "environment": {"JUPYTER_PATH": str(prefix / "share/jupyter")},
            "start_timeout": PATIENCE,
            "http_timeout": PATIENCE,
        },
    }
    Path("hub.json").write_text(json.dumps(config))
    return subprocess.Popen(
        [sys.executable, "-m", "jupyterhub", "--config", "hub.json"]
    )


def call(method, path, body=None):
    response = requests.request(
        method,
        f"http://{HUB}/{path}",
        json=body,
        headers={"Authorization": f"token {TOKEN}"},
        timeout=PATIENCE,
    )
    response.raise_for_status()
    return response.json() if response.content else None


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if condition():
                return
        except requests.RequestException:
            pass
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(1)


def execute(channel, code):
    header = {
        "msg_id": secrets.token_hex(8),
        "msg_type": "execute_request",
        "session": "test",
        "username": "",
        "version": "5.3",
    }
    content = {"code": code, "silent": False, "allow_stdin": False}
    channel.send(
        json.dumps(
            {
                "header": header,
                "parent_header": {},
                "metadata": {},
                "content": content,
                "channel": "shell",
            }
        )
    )
    outputs = []
    while True:
        message = json.loads(channel.recv())
        kind, content = message["msg_type"], message["content"]
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if kind == "error":
            raise RuntimeError(f"{content['evalue']}\nin the cell\n{code}")
        if kind in ("stream", "display_data"):
            content.pop("transient", None)
            outputs.append({"output_type": kind, **content})
        if kind == "status" and content["execution_state"] == "idle":
            return outputs


def study(path):
    name, notebook = path.stem, json.loads(path.read_text())
    call("POST", f"hub/api/users/{name}")
    call("POST", f"hub/api/users/{name}/server")
    wait_for(lambda: call("GET", f"hub/api/users/{name}")["server"])
    kernel = call(
        "POST",
        f"user/{name}/api/kernels",
        {"name": notebook["metadata"]["kernelspec"]["name"]},
    )
    address = f"ws://{HUB}/user/{name}/api/kernels/{kernel['id']}/channels"
    channel = websocket.create_connection(
        address, header={"Authorization": f"token {TOKEN}"}, timeout=PATIENCE
    )
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["outputs"] = execute(channel, "".join(cell["source"]))
    channel.close()
    saved = f"user/{name}/api/contents/lesson.ipynb"
    call("PUT", saved, {"type": "notebook", "content": notebook})
    (handed_in / path.name).write_text(json.dumps(call("GET", saved)["content"]))


raise_loopback()
handed_in.mkdir()
hub = start_hub()
try:
    wait_for(lambda: hub.poll() is not None or call("GET", "hub/api/"))
    with ThreadPoolExecutor() as students:
        list(students.map(study, hand_out.glob("*.ipynb")))
finally:
    hub.terminate()
    hub.wait()
