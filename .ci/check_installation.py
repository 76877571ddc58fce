"""Install the project from a built wheel and from its git URL, and use it from an unrelated folder."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent


def output_of(*command: object, folder: Path) -> str:
    return subprocess.run(
        list(map(str, command)), cwd=folder, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def fetch(address: str) -> str:
    deadline = time.monotonic() + 30
    while True:
        try:
            with build_opener(ProxyHandler({})).open(address) as response:
                return str(response.read().decode())
        except OSError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def check(source: object, folder: Path) -> None:
    folder.mkdir()
    output_of("uv", "venv", "--quiet", "--python", sys.executable, "env", folder=folder)
    output_of("uv", "pip", "install", "--quiet", "--python", "env", source, folder=folder)
    vita = folder / "env" / "bin" / "vita"

    report = json.loads(output_of(vita, "run", "Gleiter", "--json", "-o", "glider.gif", folder=folder))
    assert report["outcome"] == {"kind": "moving", "since": 0, "period": 4, "shift": [1, 1]}, report
    assert (folder / "glider.gif").read_bytes().startswith(b"GIF89a")

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([vita, "serve", "--no-browser", "--port", str(port)], cwd=folder) as server:
        try:
            page = fetch(f"http://127.0.0.1:{port}/")
            linked = re.findall(r'(?:src|href)="/?([^"]+\.(?:js|css))"', page)
            assert linked, page
            assert all(fetch(f"http://127.0.0.1:{port}/{path}") for path in linked)
        finally:
            server.terminate()
    print(f"Installed from the {folder.name}: command line, catalogue and page work.")


with tempfile.TemporaryDirectory() as temporary:
    scratch = Path(temporary)
    output_of("uv", "build", "--quiet", "--wheel", "--out-dir", scratch, folder=ROOT)
    check(next(scratch.glob("*.whl")), scratch / "wheel")
    check(f"git+{ROOT.as_uri()}", scratch / "repository")
