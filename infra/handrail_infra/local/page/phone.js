// Draws the phone's screen.

import { byId, draw, element } from "./dom.js";

const PLACEHOLDERS = { sms: "Text message", whatsapp: "Message", voice: "Type what you say", chat: "Write a message" };

export function drawPhone(choice, bot, view, onTap) {
  const calling = choice.channel === "voice";
  byId("phone").dataset.channel = choice.channel;
  byId("avatar").textContent = [...bot.name][0];
  byId("business").textContent = bot.name;
  byId("business-number").textContent = choice.channel === "chat" ? "Chat with us" : bot.number;
  byId("text").placeholder = PLACEHOLDERS[choice.channel];
  byId("attach").hidden = calling || choice.channel === "chat";
  byId("dialler").hidden = !calling || view.in_call;
  byId("keypad").hidden = !calling || !view.in_call;
  byId("composer").hidden = calling && !view.in_call;
  byId("text-back").hidden = !view.texted_back;

  const bubbles = ([, shown]) =>
    shown.length ? shown.map((each) => bubble(each, onTap)) : !calling && element("p.hint", "Say hi to begin.");
  if (draw("bubbles", [choice, view.bubbles], bubbles)) scrollToEnd();
}

function scrollToEnd() {
  byId("bubbles").scrollTop = byId("bubbles").scrollHeight;
}

function bubble(message, onTap) {
  if (message.from === "line") return element("p.hint", message.text);
  const buttons = (message.options ?? []).map((option) =>
    Object.assign(element("button", option.label), { onclick: () => onTap(message, option) }),
  );
  const options = message.list_button
    ? Object.assign(element("details.options", element("summary", message.list_button), buttons), { ontoggle: reveal })
    : element("div.options", buttons);
  return element(
    `div.bubble.${message.from}`,
    (message.media ?? []).map(attachment),
    message.text && element("p", message.text),
    buttons.length > 0 && options,
    message.note && element("small", message.note),
  );
}

function reveal(event) {
  event.target.scrollIntoView({ block: "nearest" });
}

function attachment({ url, content_type }) {
  if (!content_type.startsWith("image/")) return element("p", `Attachment (${content_type})`);
  return Object.assign(element("img"), { src: url, alt: "The photo that was sent", onload: scrollToEnd });
}
