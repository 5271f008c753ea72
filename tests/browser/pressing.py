"""Sends each form on a screen as a hasty person does: Enter twice, and then a double click."""

# Fills in and marks the next form that has not been tried, and tells what it is like.
NEXT_FORM = """() => {
  const root = document.querySelector("dialog[open]") ?? document;
  document.querySelector("[data-pressed=now]")?.setAttribute("data-pressed", "");
  for (const form of root.querySelectorAll("form:not([data-pressed])")) {
    const buttons = [...form.elements].filter(one => one.type === "submit");
    const sends = form.method === "post" || form.matches("[hx-post], [data-act]");
    const kind = [form.dataset.act, ...buttons.map(one => one.textContent.trim())].join("|");
    if (!sends || !buttons.length || (window.pressed ??= new Set()).has(kind)) continue;
    for (let fold = form; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    const pane = form.closest(".pane")?.id.replace("pane-", "");
    if (pane) document.querySelector(".layout").dataset.pane = pane;
    if (!buttons[0].checkVisibility() || buttons[0].disabled) continue;
    window.pressed.add(kind);
    form.dataset.pressed = "now";
    form.noValidate = true;
    form.querySelectorAll("[required], [pattern]").forEach(one => {
      one.removeAttribute("required");
      one.removeAttribute("pattern");
    });
    const grave = one => one.matches(".danger, [data-confirm], [hx-confirm]");
    return {kind, enterIsGrave: grave(buttons[0]) && !buttons.every(grave)};
  }
}"""
FOCUS = """form => {
  dispatchEvent(new Event("pageshow"));
  for (let fold = form; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  const fields = [...form.elements].filter(one => one.checkVisibility() && !one.disabled);
  const box = fields.find(one => one.matches("input:not([type=file], [readonly])"));
  (box ?? fields.find(one => one.type === "submit")).focus();
}"""


def press_every_form(person):
    """No request reaches the server."""
    page, held = person.page, []

    def hold(route):
        if route.request.method == "POST":
            held.append(route)
            if route.request.is_navigation_request():  # or the page could not be asked anything
                route.fulfill(status=204)
        else:
            route.fallback()

    def sent_by(press):
        with page.expect_request(lambda request: request.method == "POST"):
            press()
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        count = len(held)
        while held:
            if (route := held.pop()).request.url.endswith("/accounts/logout/"):
                route.abort()  # since a refusal of this one reloads the page
            elif not route.request.is_navigation_request():
                route.fulfill(status=422, headers={"HX-Trigger": '{"refused": {"detail": "No."}}'})
        page.wait_for_function("() => !document.querySelector('.htmx-request, form[aria-busy]')")
        return count

    page.route("**/*", hold)
    form = page.locator("[data-pressed=now]")
    while found := page.evaluate(NEXT_FORM):
        assert not found["enterIsGrave"], found
        form.evaluate(FOCUS)
        assert sent_by(lambda: [page.keyboard.press("Enter") for _ in range(2)]) == 1, found
        form.evaluate(FOCUS)
        button = form.locator("button:not([type=button], [type=reset])").first
        assert sent_by(lambda button=button: button.dblclick(force=True)) == 1, found
    page.unroute("**/*", hold)
