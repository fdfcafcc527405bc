// The site's search. It takes over Sphinx's box, and reads what tools/site_search.py writes.
(() => {
  // What a reader may type, and what the course calls it. Both are looked for.
  const SYNONYMS = {
    bfs: "breadth first",
    dfs: "depth first",
    dijkstra: "uniform cost",
    csp: "constraint satisfaction",
    mcts: "Monte Carlo tree search",
    tsp: "travelling salesman",
    heuristic: "estimate",
    heuristics: "estimate",
    ida: "iterative deepening A*",
    "ida*": "iterative deepening A*",
  };
  const root = document.documentElement.dataset.content_root;
  const stems = new Map();
  let loading, ignored;

  function stem(word) {
    if (!stems.has(word)) stems.set(word, new Stemmer().stemWord(word));
    return stems.get(word);
  }

  // A*, "A star" and a_star are one word. Otherwise a hyphen or an underscore is a space.
  function words(text) {
    ignored ??= new Set(stopwords); // Sphinx's, as Stemmer is
    const found = text.matchAll(/\b(ida|a)(?:\*(?!\w)|[ _-]?star\b)|[\p{L}\p{N}]+/giu);
    return [...found]
      .map((match) => ({ match, word: (match[1] ? `${match[1]}star` : match[0]).toLowerCase() }))
      .filter(({ word }) => !ignored.has(word))
      .map(({ match, word }) => ({ word, stem: stem(word), at: match.index, text: match[0] }));
  }

  function load() {
    return (loading ??= new Promise((resolve, reject) => {
      const script = element("script", { src: `${root}_static/sections.js`, onerror: reject });
      script.onload = () => resolve(courseSections.map(withWords));
      document.head.append(script);
    }));
  }

  function withWords(section) {
    const parts = ["title", "heading", "bold", "text"].map((part) => [part, words(section[part])]);
    return { ...section, words: Object.fromEntries(parts) };
  }

  function score(section, phrase, same) {
    const count = (list) =>
      list.filter((_, at) => phrase.every((one, n) => list[at + n] && same(list[at + n], one))).length;
    const { title, heading, bold, text } = section.words;
    const isTop = section.heading === section.title;
    const points =
      (count(heading) ? (isTop ? 30 : 10) : 0) + (count(bold) ? 8 : 0) + Math.sqrt(count(text));
    if (points) return points;
    const all = [...title, ...heading, ...text];
    return phrase.every((one) => all.some((word) => same(word, one))) ? 0.05 : 0;
  }

  // One result for each page, at its best section, and one for each name in the reference.
  function rank(sections, phrases, same) {
    const results = new Map();
    for (const section of sections) {
      const points = Math.max(0, ...phrases.map((phrase) => score(section, phrase, same)));
      if (!points) continue;
      const key = section.page === "reference" ? section : section.page;
      const result = results.get(key) ?? { best: 0, total: 0 };
      if (points >= result.best) Object.assign(result, { section, best: points });
      result.total += points * (section.page.startsWith("notebooks/") ? 4 : 1);
      results.set(key, result);
    }
    const isReference = (result) => result.section.page === "reference";
    return [...results.values()]
      .sort((a, b) => isReference(a) - isReference(b) || b.total - a.total)
      .map((result) => result.section);
  }

  // "minimax" and "admissible" are words that a lesson teaches, though functions have those names.
  function named(sections, query, phrases) {
    const name = query.trim().toLowerCase().replace(/\(\)?$/, "");
    const isCode = /[._(]/.test(query);
    const teaches = ({ page, words: { title, bold } }, phrase) =>
      /^notebooks\/\d/.test(page) &&
      phrase.every((one) => [...title, ...bold].some((word) => word.stem === one.stem));
    const isTaught = sections.some((section) => phrases.some((phrase) => teaches(section, phrase)));
    return sections.filter(
      ({ kind, anchor }) =>
        (isCode ? kind !== "section" : kind === "function" && !isTaught) &&
        `.${anchor}`.toLowerCase().endsWith(`.${name}`),
    );
  }

  function find(sections, query) {
    const synonym = (word) => (Object.hasOwn(SYNONYMS, word) ? SYNONYMS[word] : word);
    const reworded = query.toLowerCase().replace(/\w+\*?/g, synonym);
    const phrases = [words(query), words(reworded)].filter((phrase) => phrase.length);
    // The last resort is the beginning of a word.
    let same = (word, wanted) => word.stem === wanted.stem;
    if (!rank(sections, phrases, same).length) same = (word, wanted) => word.word.startsWith(wanted.word);
    const found = new Set([...named(sections, query, phrases), ...rank(sections, phrases, same)]);
    const hits = (section) =>
      phrases
        .map((phrase) => section.words.text.filter((word) => phrase.some((one) => same(word, one))))
        .find((some) => some.length) ?? [];
    return [...found].map((section) => listItem(section, hits(section)));
  }

  function listItem({ page, title, anchor, kind, heading, text }, hits) {
    const place = page.match(/^(exercises|solutions)\//) && !/exercises|solutions/i.test(title);
    let label = place ? `${title} (${page.split("/")[0]})` : title;
    if (heading !== title) label = kind === "section" ? `${label} › ${heading}` : heading;
    let at = text.lastIndexOf(" ", Math.max(0, (hits[0]?.at ?? 0) - 80)) + 1;
    const end = at + 240;
    const context = element("p", { className: "context" }, at ? "…" : "");
    for (const hit of hits.filter((hit) => hit.at + hit.text.length <= end)) {
      context.append(text.slice(at, hit.at), element("span", { className: "highlighted" }, hit.text));
      at = hit.at + hit.text.length;
    }
    context.append(text.slice(at, end), end < text.length ? "…" : "");
    return element("li", {}, element("a", { href: `${root}${page}.html#${anchor}` }, label), context);
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  async function performSearch(query) {
    const sections = await load().catch(() => (loading = undefined));
    const items = sections ? find(sections, query) : [];
    let summary = `${items.length || "No"} result${items.length === 1 ? "" : "s"}.`;
    if (!sections) summary = "The index could not be loaded. Check your connection, and search again.";
    document.getElementById("search-results")?.replaceChildren(
      element("p", { className: "search-summary", role: "status" }, summary),
      element("ul", { className: "search" }, ...items),
    );
  }

  // Sphinx's script comes after this one, and waits for the same event.
  document.addEventListener("DOMContentLoaded", () => {
    if (typeof Search !== "undefined") Search.performSearch = performSearch;
  });
})();
