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
  input.value = model.get("first");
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
    number();
  }

  function fill({ text, heard }) {
    if (typedAt > heard || text === input.value) return;
    const isAllSelected = input.selectionEnd - input.selectionStart === input.value.length;
    input.value = text;
    // After Tab, the next key is meant to replace whatever is here.
    if (isAllSelected && document.activeElement === input && model.get("label")) input.select();
    number();
  }

  input.addEventListener("input", () => tell({ text: input.value }));
  input.addEventListener("scroll", () => gutter && (gutter.scrollTop = input.scrollTop));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !model.get("sends_lines")) return;
    const line = input.value;
    input.value = "";
    tell({ line });
  });
  model.on("msg:custom", fill);
  model.on("change:marked", number);
  model.send({});
  number();
}

export default { render };
