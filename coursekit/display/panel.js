// Tells the kernel about keys and clicks inside the panel that holds this widget.
// It listens on the window, so as to hear a key before JupyterLab takes it for a shortcut.
function render({ model, el }) {
  const panel = () => el.closest(".ck-panel");
  const mine = (event) => event.target.closest?.(".ck-panel") === (panel() ?? false);
  const claim = (event, message) => {
    event.preventDefault();
    event.stopPropagation();
    model.send(message);
  };

  function click(event) {
    const part = mine(event) && event.target.closest("[data-pick]");
    if (part) claim(event, { pick: part.dataset.pick });
  }

  function keydown(event) {
    if (!mine(event) || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const target = event.target;
    if (target.isContentEditable || target.matches("input, textarea, select")) return;
    if (event.key === " " && target.matches("button")) return;
    if (model.get("watched").includes(event.key)) claim(event, { key: event.key });
  }

  // Each new picture or caption replaces the last, so the focus has to rest on their container.
  function mousedown(event) {
    if (!mine(event) || event.target.closest("button, label, input, select, .noUi-target")) return;
    const holder = event.target.closest(".ck-screen, .ck-panel");
    holder.tabIndex = 0;
    holder.focus({ preventScroll: true });
  }

  const listening = new AbortController();
  for (const [type, listener] of Object.entries({ click, keydown, mousedown })) {
    window.addEventListener(type, listener, { capture: true, signal: listening.signal });
  }
  el.classList.add("ck-listening");
  return () => listening.abort();
}

// For the save hook in labextension/, which puts the latest still picture in the notebook.
function initialize({ model }) {
  (globalThis.coursekitStills ??= []).push(model);
}

export default { initialize, render };
