"""Start the course as a learner does, and drive it in Chromium."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

CONFIG = {
    "LabApp": {
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    }
}
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell is in the page
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


def needs_a_browser(test):
    is_required = "COURSEKIT_REQUIRE_BROWSER" in os.environ
    reason = "the browser tests need Chromium: put it on PATH, or name it in COURSEKIT_BROWSER"
    return pytest.mark.skipif(not chromium() and not is_required, reason=reason)(test)


def chromium():
    names = [os.environ.get("COURSEKIT_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def server(scratch, folder, command=(sys.executable, "-m", "coursekit")):
    """Run `coursekit lab`, and give what Jupyter says about itself: its url, token and so on."""
    config, runtime = scratch / "config", scratch / "runtime"
    for name, settings in SETTINGS.items():
        path = config / f"lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    (config / "jupyter_lab_config.json").write_text(json.dumps(CONFIG))
    folders = {
        "JUPYTER_CONFIG_DIR": config,
        "JUPYTER_RUNTIME_DIR": runtime,
        "JUPYTER_DATA_DIR": scratch / "data",
        "IPYTHONDIR": scratch / "ipython",
    }
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (scratch / "server.log").open("w") as log:
        process = subprocess.Popen(
            [*command, "lab", str(folder), "--no-browser", "--port", str(port)],
            env=os.environ | {name: str(path) for name, path in folders.items()},
            cwd=scratch,
            stdout=log,
            stderr=log,
        )
        try:
            deadline = time.monotonic() + 90
            while "Use Control-C" not in (
                said := (scratch / "server.log").read_text(errors="replace")
            ):
                assert process.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.2)
            yield json.loads(next(runtime.glob("jpserver-*.json")).read_text())
        finally:
            process.terminate()
            process.wait(30)


@contextmanager
def visit(url, width=1280, height=900, **options):
    """A page that can reach no other host. The options are those of Playwright's `new_context`."""
    assert chromium(), "COURSEKIT_REQUIRE_BROWSER is set, and there is no Chromium"
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # A route does not see every request of a worker.
    flags += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        program = playwright.chromium.launch(executable_path=chromium(), args=flags)
        context = program.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(90_000)
        context.route(
            lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), lambda r: r.abort()
        )
        page = context.new_page()
        page.goto(url)
        yield page
        program.close()


# Holds back all that the kernel sends.
LAGGING = """lag => {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
    Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(listener) { set.call(this, event => setTimeout(() => listener?.(event), lag)) },
    });
}"""


@contextmanager
def browser(info, width=1280, height=900, lag=0):
    """A page that is logged in to the server. `lag` is in milliseconds."""
    with visit("about:blank", width, height) as page:
        if lag:
            page.add_init_script(f"({LAGGING})({lag})")
        page.goto(f"{info['url']}?token={info['token']}")
        wait_until_idle(page)
        yield page


def hold(page, key, repeats):
    """Hold a key in the player. Gives the step as it is let go, and when all has come to rest."""

    def step(words):
        return int(re.search(r"\d[\d,]*", words)[0].replace(",", ""))

    page.locator(".ck-listening").last.wait_for(state="attached")
    (caption := page.locator(".ck-caption").last).click()
    page.keyboard.down(key)
    page.wait_for_function(
        "e => !e.textContent.startsWith('Step 1:')", arg=caption.element_handle()
    )
    for _ in range(repeats):
        page.keyboard.down(key)
        page.wait_for_timeout(30)
    page.keyboard.up(key)
    at_release = step(caption.inner_text())
    page.wait_for_timeout(1_500)
    wait_until_idle(page)
    return at_release, step(caption.inner_text())


def retype(box, text):
    """Replace what is in a text box, key by key. Playwright's `fill` presses no keys."""
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.type(text)


def command(page, name, **arguments):
    page.evaluate(
        "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }",
        [name, arguments],
    )


def wait_until_idle(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.status === "idle" && kernel.connectionStatus === "connected";
        }"""
    )


def open_notebook(page, path):
    command(page, "docmanager:open", path=path)
    page.wait_for_function(
        "path => jupyterapp.shell.currentWidget?.context?.path === path", arg=path
    )
    wait_until_idle(page)


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


def current_notebook(page):
    return page.locator("#" + page.evaluate("CSS.escape(jupyterapp.shell.currentWidget.id)"))
