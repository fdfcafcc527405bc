// <ck-player>: the player, with its frames packed in its "film" attribute. See standalone.py.
if (!customElements.get("ck-player") && globalThis.DecompressionStream) {
  const ICONS = {
    first: "M2 3h2v10H2zM14 3v10L5 8z",
    back: "M11 2l1.5 1.5L8 8l4.5 4.5L11 14 5 8z",
    play: "M4 2v12l10-6z",
    pause: "M3 2h4v12H3zM9 2h4v12H9z",
    forward: "M5 2L3.5 3.5 8 8l-4.5 4.5L5 14l6-6z",
    last: "M12 3h2v10h-2zM2 3v10l9-5z",
  };
  const icon = (name) => `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  const button = (name, title) =>
    `<button id="${name}" title="${title}" aria-label="${title}">${icon(name)}</button>`;
  const PARTS = `<style>
    :host { display: block; outline: none; }
    #controls { display: flex; flex-wrap: wrap; gap: 4px; align-items: center; font-size: 14px; }
    button { width: 44px; height: 38px; border: 1px solid #8888; border-radius: 4px; padding: 0;
      background: #8882; color: inherit; cursor: pointer; touch-action: manipulation; }
    button svg { width: 16px; fill: currentColor; vertical-align: middle; }
    input { flex: 1 1 200px; height: 32px; }
    p { margin: 6px 0; font-size: 14px; line-height: 1.4; }
    p:empty { display: none; }
    #captions { display: grid; overflow-wrap: anywhere; }
    #captions p { grid-area: 1 / 1; }
    #longest { visibility: hidden; }
    #screen { overflow-x: auto; line-height: 0; }
    #screen > svg { max-width: 100%; height: auto; }
    @media screen and (max-width: 760px) { #screen > svg { min-width: var(--least); } }
    @media print { #controls, #longest { display: none; } #screen { break-inside: avoid; } }
    </style>
    <div id="controls">
      ${button("first", "First step (Home)")}${button("back", "Back (left arrow)")}
      ${button("play", "Play or pause (space)")}
      ${button("forward", "Forward (right arrow)")}${button("last", "Last step (End)")}
      <input type="range" aria-label="Step"><span id="count"></span>
    </div>
    <div id="captions"><p id="caption" aria-live="polite"></p><p id="longest"></p></div>
    <div id="screen" role="img" aria-labelledby="caption"></div><p id="note"></p>`;

  async function unpack(text) {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  function start(player, { tags, frames, captions, steps, note }) {
    const root = player.attachShadow({ mode: "open" });
    root.innerHTML = PARTS;
    const part = (id) => root.getElementById(id);
    const slider = root.querySelector("input");
    const screen = part("screen");
    const last = frames.length - 1;
    const written = (index) => steps[index].toLocaleString("en");
    let now = 0;
    let timer = null;

    function show(index) {
      slider.value = now = Math.max(0, Math.min(last, index));
      let place = 0;
      screen.innerHTML = frames[now].map((difference) => tags[(place += difference)]).join("");
      part("caption").textContent = captions[now];
      part("count").textContent = slider.ariaValueText = `${written(now)} of ${written(last)}`;
      // On a narrow screen the lettering stays legible, and the picture scrolls to follow the step.
      screen.style.setProperty("--least", `${0.8 * screen.firstChild.getAttribute("width")}px`);
      const marked = (name) => [...screen.querySelectorAll(`[data-${name}]:not([data-key] *)`)];
      const focus = marked("now")[0] ?? marked("path").at(-1);
      if (!focus) return;
      const [view, step] = [screen, focus].map((one) => one.getBoundingClientRect());
      if (step.left < view.left || step.right > view.right) {
        screen.scrollLeft += step.left - view.left - Math.max(0, view.width - step.width) / 2;
      }
    }

    function pause() {
      clearInterval(timer);
      timer = null;
      part("play").innerHTML = icon("play");
    }

    function goTo(index) {
      pause();
      show(index);
    }

    function playOrPause() {
      if (timer) return pause();
      if (now === last) show(0);
      part("play").innerHTML = icon("pause");
      timer = setInterval(() => (now + 1 < last ? show(now + 1) : goTo(last)), 700);
    }

    const leap = Math.max(1, Math.floor(frames.length / 10));
    const keys = {
      Home: () => goTo(0),
      End: () => goTo(last),
      ArrowLeft: () => goTo(now - 1),
      ArrowRight: () => goTo(now + 1),
      PageUp: () => goTo(now - leap),
      PageDown: () => goTo(now + leap),
      " ": playOrPause,
    };
    const buttons = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End" };
    for (const [id, key] of Object.entries(buttons)) part(id).onclick = keys[key];
    slider.max = last;
    slider.oninput = () => goTo(slider.valueAsNumber);
    player.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || !keys[event.key]) return;
      if (event.key === " " && event.composedPath()[0].matches("button")) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    // The longest caption holds the room, so that the picture stays still.
    part("longest").textContent = captions.reduce((a, b) => (b.length > a.length ? b : a));
    part("note").textContent = note;
    show(Number(player.getAttribute("start")));
    new ResizeObserver(() => show(now)).observe(screen); // as when it is unfolded, or turned
  }

  customElements.define(
    "ck-player",
    class extends HTMLElement {
      async connectedCallback() {
        if (this.hasAttribute("tabindex")) return;
        this.tabIndex = 0;
        start(this, await unpack(this.getAttribute("film")));
      }
    },
  );
}
