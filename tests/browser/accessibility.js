// Runs axe on what is new about this screen. See accessibility.py.
async (settledKeys) => {
  const settled = new Set(settledKeys.split(" "));
  const root = document.documentElement;
  const colourRules = ["color-contrast", "link-in-text-block"];
  const report = { violations: [], passed: [], tried: [] };

  function digest(...parts) {
    const text = parts.join("|");
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 16777619);
    return (hash >>> 0).toString(36);
  }

  // Gives each element a key, made of its parent's key and what `describe` says of it.
  function keys(elements, describe) {
    const found = new Map();
    for (const one of elements) found.set(one, describe(one, found.get(one.parentElement)));
    return found;
  }

  const ownText = (one) =>
    [...one.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data.trim() : "")).join("");
  const modal = [...document.querySelectorAll("dialog:modal")].pop();
  const everything = [...document.querySelectorAll("html, body, body *:not(.icon *)")];
  const shown = new Set(everything.filter((one) => one.checkVisibility()));

  function newShapes() {
    const shapes = keys(everything, (one, parent) => digest(
      parent ?? innerWidth, one.localName, one.classList, one.role, one.getAttribute("type"),
      one.getAttributeNames(), shown.has(one), Boolean(ownText(one))));
    return [...new Set([...shown].map((one) => shapes.get(one)))].filter((key) => !settled.has(key));
  }

  // For each new look, the element with the most text in it.
  function newLooks() {
    const grounds = keys(everything, (one, parent) => {
      if (!shown.has(one)) return parent;
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(one);
      const ground = [backgroundColor, backgroundImage, opacity].join();
      return ground === "rgba(0, 0, 0, 0),none,1" ? parent : digest(parent, ground);
    });
    const looks = new Map();
    for (const one of shown) {
      if (!one.isConnected) continue; // the page replaced it while axe was at work
      const text = one.matches("input, select, textarea") ? one.value || " " : ownText(one);
      if (!text || one.closest(":disabled, [inert]") || (modal && !modal.contains(one))) continue;
      const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(one);
      const around = one.matches("a") && getComputedStyle(one.parentElement).color;
      const key = digest(grounds.get(one), one.localName, one.classList, color, fontSize, fontWeight,
        textDecorationLine, around, around && Boolean(ownText(one.parentElement)));
      if (!settled.has(key) && text.length > (looks.get(key)?.length ?? 0)) {
        looks.set(key, { element: one, length: text.length });
      }
    }
    return looks;
  }

  async function run(what, context, options) {
    const results = await axe.run(context, { selectors: false, elementRef: true, ...options });
    for (const rule of results.violations) {
      for (const { html, failureSummary } of rule.nodes) {
        report.violations.push(`${what}, ${rule.id}: ${html} ${failureSummary}`);
      }
    }
    return new Set(results.passes.flatMap((rule) => rule.nodes.map((node) => node.element)));
  }

  const shapes = newShapes();
  if (shapes.length) {
    if (!window.axe) return null;
    const rules = Object.fromEntries(colourRules.map((id) => [id, { enabled: false }]));
    await run("markup", document, { rules, resultTypes: ["violations"] });
    report.passed.push(...shapes);
  }

  const chosen = root.dataset.theme;
  try {
    for (const theme of ["light", "dark"]) {
      root.dataset.theme = theme;
      for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      }
      const looks = newLooks();
      if (!looks.size) continue;
      if (!window.axe) return null;
      const elements = [...looks.values()].map((look) => look.element);
      const passed = await run(theme, elements, { runOnly: colourRules });
      for (const [key, { element }] of looks) report[passed.has(element) ? "passed" : "tried"].push(key);
    }
  } finally {
    if (chosen) root.dataset.theme = chosen;
    else delete root.dataset.theme;
  }
  return report;
}
