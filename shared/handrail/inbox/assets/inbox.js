// Live updates and keys. Every page works without this file: it only saves reloading and reaching for the mouse.
const EAGER_MS = 1000;
const USUAL_MS = 4000;
const IDLE_MS = 30_000;
const IDLE_AFTER_MS = 5 * 60_000;
const EAGER_POLLS = 3;

// What the server last sent for each part, since opening a <details> changes the page's own copy.
const served = new WeakMap();
let lastTouched = Date.now();

function remember(region) {
  for (const element of [region, ...region.children]) served.set(element, element.outerHTML);
}

function isInUse(region) {
  return region.querySelector("details[open] form") !== null;
}

function update(region, fresh) {
  if (served.get(region) === fresh.outerHTML || isInUse(region)) return;
  const focused = region.contains(document.activeElement) && document.activeElement.getAttribute("href");
  remember(fresh);
  if (region.dataset.live === "items") updateItems(region, fresh);
  else region.replaceWith(fresh);
  if (focused) fresh.querySelector(`a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

// Messages that have not changed stay put, so that a voice note plays on and a screen reader reads only what is new.
function updateItems(region, fresh) {
  served.set(region, served.get(fresh));
  const wanted = [...fresh.children];
  const stale = new Set(region.children);
  const items = wanted.map((item) => {
    const same = [...stale].find((old) => served.get(old) === served.get(item));
    stale.delete(same);
    return same ?? item;
  });
  for (const old of stale) old.remove();
  items.forEach((item, index) => {
    if (region.children[index] !== item) region.insertBefore(item, region.children[index] ?? null);
  });
}

async function refresh() {
  const response = await fetch(document.body.dataset.poll, { headers: { "X-Live": "1" } });
  if (response.status === 401) return location.assign(document.body.dataset.poll);
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = page.title;
  for (const fresh of page.querySelectorAll("[data-live]")) update(document.getElementById(fresh.id), fresh);
}

async function poll(count) {
  const isIdle = document.hidden || Date.now() - lastTouched > IDLE_AFTER_MS;
  await new Promise((wake) => {
    setTimeout(wake, isIdle ? IDLE_MS : count < EAGER_POLLS ? EAGER_MS : USUAL_MS);
    document.onvisibilitychange = wake;
  });
  document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
  poll(count + 1);
}

// A half-written reply outlives the page, which every other button reloads.
function keepDraft(box) {
  const name = `draft ${box.form.getAttribute("action")}`;
  const save = () => sessionStorage.setItem(name, box.value);
  box.value ||= sessionStorage.getItem(name) ?? "";
  save();
  box.addEventListener("input", save);
  box.form.addEventListener("submit", () => sessionStorage.removeItem(name));
  box.addEventListener("keydown", (event) => {
    const send = box.form.querySelector("button[value=reply]");
    if (send && event.key === "Enter" && (event.ctrlKey || event.metaKey)) box.form.requestSubmit(send);
  });
}

document.addEventListener("keydown", (event) => {
  lastTouched = Date.now();
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping && event.key === "Escape") event.target.blur();
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  target.focus();
  if (target.matches("input")) target.select();
  else target.click();
});

document.addEventListener("pointerdown", (event) => {
  lastTouched = Date.now();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
});

// A second tap on a slow connection must not send a second message.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = null;
});

document.querySelector("[data-submits]")?.addEventListener("change", (event) => event.target.form.requestSubmit());
document.querySelector("[data-selects]")?.addEventListener("focus", (event) => event.target.select());
document.querySelectorAll("[data-draft]").forEach(keepDraft);
document.querySelectorAll("[data-live]").forEach(remember);
if (document.body.dataset.poll) poll(0);
