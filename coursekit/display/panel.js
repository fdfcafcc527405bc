// Tells the kernel about keys, clicks and drags inside the panel that holds this widget.
// It listens on the window, so as to hear a key before JupyterLab takes it for a shortcut.
function render({ model, el }) {
  const panel = () => el.closest(".ck-panel");
  const mine = (event) => event.target.closest?.(".ck-panel") === (panel() ?? false);
  const claim = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  let unanswered = 0; // the kernel answers every message
  const send = (message) => {
    if (panel()?.closest(".ck-stopped")) return;
    unanswered += 1;
    el.classList.add("ck-unanswered");
    model.send(message);
  };

  // A new picture may arrive between the press and the release, and then the browser sends no
  // click. So a pick is a press and a release on parts of the same name.
  let pressed = null;

  function pickAt({ x, y }) {
    const part = document.elementFromPoint(x, y)?.closest("[data-pick]");
    return part && panel()?.contains(part) ? part.dataset.pick : null;
  }

  function pick(event) {
    if (event.type === "pointerup" && pressed !== null && pressed === pickAt(event)) {
      send({ pick: pressed });
    }
    pressed = event.type === "pointerdown" && !event.button ? pickAt(event) : null;
  }

  function keydown(event) {
    if (!mine(event) || event.altKey) return;
    const target = event.target;
    const isCommand = event.ctrlKey || event.metaKey;
    if (target.isContentEditable || target.matches("input:not([type=checkbox]), textarea")) return;
    if (isCommand && /^[zy]$/i.test(event.key)) {
      claim(event); // or JupyterLab would undo the cell's code
      const key = event.shiftKey || event.key === "y" ? "redo" : "undo";
      if (model.get("watched").includes(key)) send({ key });
    }
    if (isCommand || event.shiftKey) return;
    // A letter chooses from a list. JupyterLab would add or cut a cell.
    if (target.matches("select")) return event.stopPropagation();
    if (event.key === " " && target.matches("button, input")) return;
    if (!model.get("watched").includes(event.key)) return;
    claim(event);
    if (!event.repeat) {
      release();
      send({ key: event.key });
    } else if (model.get("ahead").includes(event.key)) hold(event.key);
    else if (!unanswered) send({ key: event.key });
  }

  // While a player's key is held, its frames are fetched ahead and painted here. So the picture
  // stops when the key does, however far away the kernel is.
  let held = null;

  function hold(key) {
    held ??= { id: Math.random(), frames: [], fetched: null, shown: null, isWaiting: false };
    if (held.frames.length < 12 && !held.isWaiting) {
      held.isWaiting = true;
      send({ ahead: key, after: held.fetched, id: held.id });
    }
    const frame = held.frames.shift();
    if (!frame) return;
    held.shown = frame.step;
    panel().querySelector(".ck-screen > .widget-html-content").innerHTML = frame.svg;
    panel().querySelector(".ck-caption > .widget-html-content").textContent = frame.caption;
  }

  function release() {
    if (held && held.shown !== null) send({ step: held.shown });
    held = null;
  }

  // Each new picture or caption replaces the last, so the focus has to rest on their container.
  function mousedown(event) {
    if (!mine(event) || event.target.closest("button, label, input, select, .noUi-target")) return;
    const holder = event.target.closest(".ck-screen, .ck-panel");
    holder.tabIndex = 0;
    holder.focus({ preventScroll: true });
  }

  // A drag reports the parts that it passes over. Only one report is with the kernel at a time,
  // and the rest wait to go together, so that a slow kernel never falls far behind.
  let pointer = null;
  let reports = [];

  function report() {
    if (unanswered || !reports.length) return;
    send({ drags: reports });
    reports = [];
  }

  function partAt(x, y) {
    const part = document.elementFromPoint(x, y)?.closest("[data-drag], [data-squares]");
    if (!part || !panel().contains(part)) return null;
    if (!part.dataset.squares) return part.dataset.drag;
    const box = part.getBoundingClientRect();
    const [across, down] = part.dataset.squares.split(" ").map(Number);
    const square = (share, size) => Math.max(0, Math.min(size - 1, Math.floor(share * size)));
    return `${square((x - box.left) / box.width, across)} ${square((y - box.top) / box.height, down)}`;
  }

  function pointerdown(event) {
    const part = mine(event) && model.get("drags") && !event.button && partAt(event.x, event.y);
    if (!part) return;
    event.target.closest(".ck-screen").setPointerCapture(event.pointerId); // the target will go
    pointer = { x: event.x, y: event.y, part };
    reports.push(["begin", part]);
    report();
  }

  function pointermove(event) {
    if (!pointer) return;
    const steps = Math.ceil(Math.hypot(event.x - pointer.x, event.y - pointer.y) / 2);
    for (let step = 1; step <= steps; step++) {
      const between = (axis) => pointer[axis] + ((event[axis] - pointer[axis]) * step) / steps;
      const part = partAt(between("x"), between("y"));
      if (part && part !== pointer.part) reports.push(["move", (pointer.part = part)]);
    }
    [pointer.x, pointer.y] = [event.x, event.y];
    report();
  }

  function pointerup() {
    if (!pointer) return;
    reports.push(["end", pointer.part]);
    pointer = null;
    report();
  }

  model.on("msg:custom", ({ id, frames }) => {
    unanswered = Math.max(0, unanswered - 1);
    el.classList.toggle("ck-unanswered", unanswered > 0);
    if (held && held.id === id && frames.length) {
      held.frames.push(...frames);
      [held.fetched, held.isWaiting] = [frames.at(-1).step, false];
    }
    report();
  });

  // A widget whose kernel has gone can keep nothing, so it stops taking anything.
  const kernel = model.widget_manager?.kernel;

  function stopIfGone() {
    const isGone = kernel.isDisposed || /restarting|terminating|dead/.test(kernel.status);
    if (!isGone || !panel() || panel().classList.contains("ck-stopped")) return;
    const note = Object.assign(document.createElement("p"), { role: "status" });
    note.textContent = "The kernel has stopped, and so has this. To go on, choose Run → Run All Cells.";
    if (panel().querySelector(".ck-unanswered") && panel().querySelector(".ck-work")) {
      note.textContent += " Your last change was not kept: copy any text that you need first.";
    }
    panel().prepend(note);
    panel().classList.add("ck-stopped");
    for (const box of panel().querySelectorAll("input, textarea")) box.readOnly = true;
    for (const control of panel().querySelectorAll("button, select")) control.disabled = true;
  }

  const signals = kernel?.statusChanged ? [kernel.statusChanged, kernel.disposed] : [];
  for (const signal of signals) signal.connect(stopIfGone);
  const listeners = [
    ...Object.entries({ keydown, mousedown, keyup: release, blur: release }),
    ...Object.entries({ pointerdown, pointermove, pointerup, pointercancel: pointerup }),
    ...Object.entries({ pointerdown: pick, pointerup: pick, pointercancel: pick }),
  ];
  const listening = new AbortController();
  for (const [type, listener] of listeners) {
    window.addEventListener(type, listener, { capture: true, signal: listening.signal });
  }
  el.classList.add("ck-listening");
  return () => {
    listening.abort();
    for (const signal of signals) signal.disconnect(stopIfGone);
  };
}

// For the save hook in labextension/, which puts the latest still picture in the notebook.
function initialize({ model }) {
  (globalThis.coursekitStills ??= []).push(model);
}

export default { initialize, render };
