// Times, dates and exports in the reader's own time zone.

const format = (options) => new Intl.DateTimeFormat(undefined, options);
const FORMATS = {
  "time.day": format({ dateStyle: "medium" }),
  ".journal-page .log:not(.dated) time": format({ timeStyle: "short" }),
  ".journal-page .dated time": format({ dateStyle: "short", timeStyle: "short" }),
};

function localise() {
  for (const [selector, style] of Object.entries(FORMATS)) {
    for (const time of document.querySelectorAll(selector)) time.textContent = style.format(new Date(time.dateTime));
  }
  for (const link of document.querySelectorAll("a[data-zoned]")) {
    const url = new URL(link.href);
    url.searchParams.set("zone", format().resolvedOptions().timeZone);
    link.href = url;
  }
}

document.addEventListener("htmx:afterSwap", localise);
localise();
