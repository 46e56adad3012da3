// Wires the controls to the phone, and keeps the page up to date. What is chosen lives in the URL.

import { connect, request } from "./channels.js";
import { byId, element } from "./dom.js";
import { drawPanels } from "./panels.js";
import { drawPhone } from "./phone.js";

const POLL_MILLISECONDS = { busy: 200, idle: 1000 };
const BUSY_MILLISECONDS = 3000;
const DIAL_MILLISECONDS = 1200;

const { bots, channels } = await request("/dev/phone");
const asked = new URLSearchParams(location.search);
const choice = {
  bot: (bots.find((bot) => bot.id === asked.get("bot")) ?? bots[0]).id,
  channel: channels.includes(asked.get("channel")) ? asked.get("channel") : channels[0],
  number: asked.get("number") ?? "+12025550101",
};
let line;
let looks = 0;
let timer;
let dialling;
let busyUntil = 0;
let actions = Promise.resolve();

function choose(change) {
  Object.assign(choice, change);
  history.replaceState(null, "", `?${new URLSearchParams(choice)}`);
  byId("bot").value = choice.bot;
  byId("number").value = choice.number;
  byId("refusal").hidden = true;
  for (const tab of byId("channels").children) tab.ariaPressed = String(tab.dataset.channel === choice.channel);
  line = connect(choice);
  refresh();
}

async function refresh() {
  const look = ++looks;
  clearTimeout(timer);
  const view = await line.view().catch((error) => ({ failure: error }));
  if (look !== looks) return;
  timer = setTimeout(refresh, POLL_MILLISECONDS[Date.now() < busyUntil ? "busy" : "idle"]);
  if (view.failure) return showProblem(`handrail dev is not answering: ${view.failure.message}`);
  showProblem(view.problem && `${view.problem}\nThe bot goes on with its last good version.`);
  byId("now").textContent = `${view.day} ${view.time}`;
  byId("phone-time").textContent = view.time;
  drawPhone(choice, view.bot, view, (bubble, option) => perform((line) => line.tap(bubble, option)));
  drawPanels(view.bot, view);
}

function showProblem(text) {
  Object.assign(byId("problem"), { hidden: !text, textContent: text });
}

// One after another, so that quick typing keeps its order.
function perform(action) {
  const current = line;
  byId("refusal").hidden = true;
  actions = actions
    .then(() => action(current))
    .catch((error) => Object.assign(byId("refusal"), { hidden: false, textContent: error.message }))
    .then(() => {
      busyUntil = Date.now() + BUSY_MILLISECONDS;
      refresh();
    });
}

function takeText() {
  const text = byId("text").value.trim();
  byId("text").value = "";
  return text;
}

// As on a real call, digits are sent at # or after a pause.
function dial(key) {
  byId("text").value += key;
  clearTimeout(dialling);
  dialling = setTimeout(() => byId("composer").requestSubmit(), key === "#" ? 0 : DIAL_MILLISECONDS);
}

function fictionalNumber() {
  const pick = (options) => options[Math.floor(Math.random() * options.length)];
  return `+1${pick(["212", "215", "305", "404", "617", "718"])}55501${pick("0123456789")}${pick("0123456789")}`;
}

byId("bot").append(...bots.map((bot) => new Option(`${bot.id}: ${bot.name}`, bot.id)));
byId("bot").onchange = ({ target }) => choose({ bot: target.value });
byId("number").onchange = ({ target }) => target.reportValidity() && choose({ number: target.value });
byId("new-customer").onclick = () => choose({ number: fictionalNumber() });

for (const tab of byId("channels").children) {
  tab.disabled = !channels.includes(tab.dataset.channel);
  tab.title = tab.disabled ? "An outside Twilio carries this channel" : "";
  tab.onclick = () => choose({ channel: tab.dataset.channel });
}
for (const button of document.querySelectorAll("[data-seconds]")) {
  button.onclick = () => perform(() => request("/dev/clock", { advance_seconds: Number(button.dataset.seconds) }));
}

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  const text = takeText();
  if (text) perform((line) => line.say(text));
};
byId("photo").onchange = ({ target }) => {
  const [file, caption] = [target.files[0], takeText()];
  target.value = "";
  perform((line) => line.attach(file, caption));
};

byId("call").onclick = () => perform((line) => line.act(byId("staff-answer").checked ? "call" : "call_unanswered"));
byId("silence").onclick = () => perform((line) => line.act("stay_silent"));
byId("hang-up").onclick = () => perform((line) => line.act("hang_up"));
byId("text-back").onclick = () => choose({ channel: "sms" });
for (const key of "1234567890*#") {
  byId("keys").append(Object.assign(element("button", key), { onclick: () => dial(key) }));
}

choose({});
