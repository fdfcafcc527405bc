// A text box whose typing is never overwritten by a reply to earlier typing.
// Each key is stamped. The kernel's text carries the last stamp that it had heard from any box,
// and is dropped if this box has been typed in since.
function stamp() {
  return (globalThis.coursekitStamp = Math.max(Date.now(), (globalThis.coursekitStamp ?? 0) + 1));
}

function make(tag, className, parent) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

function render({ model, el }) {
  const rows = model.get("rows");
  const label = make("label", "ck-box", el);
  make("span", "ck-label", label).textContent = model.get("label");
  const gutter = model.get("numbered") ? make("div", "ck-gutter", label) : null;
  const input = make(rows > 1 ? "textarea" : "input", "", label);
  Object.assign(input, { placeholder: model.get("placeholder"), spellcheck: false });
  input.setAttribute("aria-label", model.get("label") || model.get("placeholder"));
  if (rows > 1) Object.assign(input, { rows, wrap: gutter ? "off" : "soft" });
  let typedAt = 0;

  function number() {
    if (!gutter) return;
    const marked = model.get("marked");
    const lines = input.value.split("\n").map((_, index) => {
      const line = document.createElement("div");
      line.textContent = index + 1 === marked ? `▶ ${marked}` : index + 1;
      line.className = index + 1 === marked ? "ck-marked" : "";
      return line;
    });
    gutter.replaceChildren(...lines);
    gutter.scrollTop = input.scrollTop;
  }

  function tell(message) {
    typedAt = stamp();
    model.send({ ...message, stamp: typedAt });
    label.classList.add("ck-unanswered");
    number();
  }

  // The browser has one undo list for the whole page, which runs on into other boxes and cells.
  // So each box has its own. Keys of one kind, with no pause between them, are undone together.
  const snapshot = () => ({ text: input.value, caret: input.selectionEnd });
  let past, future, now, run;

  function write(text) {
    input.value = text;
    [past, future, now, run] = [[], [], snapshot(), {}];
  }

  function typed({ inputType, timeStamp }) {
    const goesOn = inputType === run.inputType && timeStamp - run.timeStamp < 1000;
    if (!goesOn || inputType === "insertFromPaste") past.push(now);
    [future, now, run] = [[], snapshot(), { inputType, timeStamp }];
    tell({ text: input.value });
  }

  function undo(event, isRedo) {
    event.preventDefault();
    const [from, to] = isRedo ? [future, past] : [past, future];
    if (!from.length || input.readOnly) return;
    to.push(now);
    [now, run] = [from.pop(), {}];
    input.value = now.text;
    input.setSelectionRange(now.caret, now.caret);
    tell({ text: input.value });
  }

  function keydown(event) {
    const command = event.ctrlKey !== event.metaKey && !event.altKey && event.key.toLowerCase();
    // JupyterLab would take Enter and others for its own. It may have only Ctrl+S.
    if (command !== "s") event.stopPropagation();
    if (command === "z" || command === "y") undo(event, event.shiftKey || command === "y");
    if (event.key !== "Enter" || event.isComposing || input.readOnly) return;
    if (!model.get("sends_lines")) return;
    const line = input.value;
    write("");
    tell({ line });
  }

  function fill({ text, heard }) {
    if (typedAt > heard) return;
    label.classList.remove("ck-unanswered");
    if (text === input.value) return;
    const isAllSelected = input.selectionEnd - input.selectionStart === input.value.length;
    write(text);
    // After Tab, the next key is meant to replace whatever is here.
    if (isAllSelected && document.activeElement === input && model.get("label")) input.select();
    number();
  }

  write(model.get("first"));
  input.addEventListener("input", typed);
  input.addEventListener("beforeinput", (event) => {
    if (event.inputType.startsWith("history")) undo(event, event.inputType === "historyRedo");
    else now = snapshot();
  });
  input.addEventListener("scroll", () => gutter && (gutter.scrollTop = input.scrollTop));
  input.addEventListener("keydown", keydown);
  model.on("msg:custom", fill);
  model.on("change:marked", number);
  model.send({});
  number();
}

export default { render };
