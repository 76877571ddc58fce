"""The page, the editor, the worker and the service worker, each bundled into one script."""

import gzip
import json
import re
import shutil
from base64 import b64encode
from pathlib import Path

from tools.site import inputs, policies
from vitalife._app import library, page_constants
from vitalife._app.commands import COMMANDS
from vitalife._app.description import describe_world
from vitalife._app.editing.editor import Editor
from vitalife._app.session import STOP_FLAGS
from vitalife._support.job import Job

PAGE = Path(library.__file__).with_name("page")
WORKER = PAGE.parent.with_name("_worker") / "scripts"
_WORKER_FILES = ("worker.js", "python.js", "program-worker.js", "stop-signals.js")


def page(work: Path, site: str) -> str:
    """`site` is the address for links, or empty."""
    page, scripts = work / "_app" / "page", work / "_worker" / "scripts"
    shutil.copytree(PAGE, page)
    shutil.copytree(WORKER, scripts)
    (page / "constants.js").write_text(page_constants.module_text(site))
    for name in ("transport.js", "programming.js"):
        (page / "model" / name).write_text(f'export * from "../../../_worker/scripts/{name}";')
    shared = {"library": library.contents(), "previews": library.previews()}
    shared["automata"] = library.automata_pictures()
    packed = gzip.compress(json.dumps(shared, separators=(",", ":")).encode(), mtime=0)
    interrupting = [name for name, command in COMMANDS.items() if command.interrupts]
    (scripts / "site.js").write_text(
        "export const { PARTS, EDITOR, SOLVER, VERSION } =\n"
        '  JSON.parse(document.getElementById("product").textContent);\n'
        f"export const STYLE_NONCE = {json.dumps(policies.STYLE_NONCE)};\n"
        f"export const SANDBOX_PAGE = {json.dumps(policies.sandbox_page())};\n"
        f"export const INTERRUPTING = {json.dumps(interrupting)};\n"
        f"export const STOP_FLAGS = {json.dumps(STOP_FLAGS)};\n"
        f"export const EMPTY_WORLD = {json.dumps(describe_world(Editor(Job())))};\n"
        f'export const PACKED_SHARED = "{b64encode(packed).decode()}";\n'
    )
    (page / "entry.js").write_text(_entry(page))
    return _bundled(page / "entry.js")


def _entry(page: Path) -> str:
    """A server's page lets tests and the console import its modules. A bundle shows them as `vitaModules`."""
    names = sorted(
        path.relative_to(page).as_posix() for path in [page / "constants.js", *page.glob("*/*.js")]
    )
    imports = "".join(f'import * as m{number} from "./{name}";\n' for number, name in enumerate(names))
    entries = ", ".join(f'"{name}": m{number}' for number, name in enumerate(names))
    return f'import "./main.js";\n{imports}window.vitaModules = {{ {entries} }};\n'


def styles(work: Path) -> str:
    sheets = re.findall(r'<link rel="stylesheet" href="(.+?)"', (PAGE / "index.html").read_text("utf-8"))
    paths = [*(PAGE / sheet for sheet in sheets), WORKER / "status.css"]
    (work / "styles.css").write_bytes(b"".join(path.read_bytes() for path in paths))
    return _bundled(work / "styles.css")


def worker() -> bytes:
    """Compressed for the browser's own decoder. It is slow to bundle, so it is cached."""

    def make(scratch: Path) -> Path:
        lock = json.loads((inputs.pyodide() / "pyodide-lock.json").read_text()) | {"packages": {}}
        options = [
            f"--alias:pyodide={inputs.pyodide()}",
            f"--alias:zstddec={inputs.zstddec()}",
            "--external:node:*",
            "--external:ws",
        ]
        options += ['--define:import.meta.url="file:///"', f"--define:LOCK_FILE={json.dumps(lock)}"]
        # Pyodide shows the names of some of its functions and classes to Python.
        (scratch / "worker").write_text(_bundled(WORKER / "worker.js", "--keep-names", *options), "utf-8")
        return scratch / "worker"

    sources = [Path(__file__), Path(inputs.__file__), *(WORKER / name for name in _WORKER_FILES)]
    digest = inputs.digest(b"".join(path.read_bytes() for path in sources))
    return gzip.compress(inputs.cached(f"worker-{digest}.js", make).read_bytes(), mtime=0)


def editor() -> str:
    def make(scratch: Path) -> Path:
        aliases = (f"--alias:{name}={package}" for name, package in inputs.editor_packages().items())
        # An alias leads to a folder, for which the default would be the package's CommonJS.
        options = ["--global-name=vitaEditor", "--main-fields=module,main", *aliases]
        (scratch / "editor").write_text(_bundled(WORKER / "editor.js", *options), "utf-8")
        return scratch / "editor"

    sources = [Path(__file__), Path(inputs.__file__), WORKER / "editor.js"]
    digest = inputs.digest(b"".join(path.read_bytes() for path in sources))
    return inputs.cached(f"editor-{digest}.js", make).read_text("utf-8")


def service_worker(version: str, files: dict[str, str], on_demand: list[str]) -> str:
    values = json.dumps({"version": version, "files": files, "onDemand": on_demand}, indent=2)
    return f"const SITE = {values};\n\n" + (WORKER / "service-worker.js").read_text("utf-8")


def _bundled(entry: Path, *options: str) -> str:
    esbuild = inputs.esbuild() / "bin" / "esbuild"
    common = ["--bundle", "--minify", "--charset=utf8", "--log-level=error"]
    return inputs.run("node", esbuild, entry.name, *common, *options, folder=entry.parent)
