// How the phone talks on each channel. `who` names the conversation to the server.

export async function request(path, body, headers = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { ...post, headers: { "Content-Type": "application/json", ...headers } });
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.message ?? response.statusText), { status: response.status });
}

const look = (bot, channel, who) => request(`/dev/phone/${bot}/${channel}/${encodeURIComponent(who)}`);

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function texting(bot, channel, address) {
  const send = (message) => request(`/dev/phone/${bot}/messages`, { address, ...message });
  return {
    view: () => look(bot, channel, address),
    say: (text) => send({ text }),
    tap: (bubble, option) => send({ text: option.label, tapped: bubble.id }),
    attach: async (file, text) => send({ text, file: { content_type: file.type, data: await base64(file) } }),
  };
}

function voice(bot, caller) {
  const act = (action, text) => request(`/dev/phone/${bot}/calls`, { caller, action, text });
  return {
    view: () => look(bot, "voice", caller),
    say: (text) => act(/^[\d*#]+$/.test(text) ? "press" : "say", text),
    act,
  };
}

function chat(bot, visitor) {
  const name = `chat ${bot} ${visitor}`;
  const messages = `/chat/${bot}/messages`;
  const bearer = () => ({ Authorization: `Bearer ${sessionStorage.getItem(name)}` });

  async function send(message) {
    if (!sessionStorage.getItem(name)) sessionStorage.setItem(name, (await request(`/chat/${bot}/sessions`, {})).token);
    await request(messages, { id: crypto.randomUUID(), ...message }, bearer());
  }

  async function transcript() {
    if (!sessionStorage.getItem(name)) return [];
    try {
      return (await request(messages, null, bearer())).messages;
    } catch (error) {
      if (error.status !== 401) throw error;
      sessionStorage.removeItem(name);
      return [];
    }
  }

  return {
    async view() {
      const bubbles = await transcript();
      return { ...(await look(bot, "chat", sessionStorage.getItem(name) ?? "nobody")), bubbles };
    },
    say: (text) => send({ text }),
    tap: (_, option) => send({ option: option.id }),
  };
}

export function connect({ bot, channel, number }) {
  if (channel === "chat") return chat(bot, number);
  if (channel === "voice") return voice(bot, number);
  return texting(bot, channel, channel === "whatsapp" ? `whatsapp:${number}` : number);
}
