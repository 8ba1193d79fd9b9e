// Calls over one WebSocket. It reconnects by itself, and never sends a call twice.
const waiting = new Map();
let socket, lastId = 0;

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data), caller = waiting.get(message.id);
    if (message.event) return caller.onEvent(message.event);
    waiting.delete(message.id);
    if ("error" in message) caller.reject(new Error(message.error));
    else caller.resolve(message.reply);
  };
  socket.onclose = () => {
    for (const caller of waiting.values()) caller.reject(new Error("The connection was lost, which ends this page's task."));
    waiting.clear();
    setTimeout(connect, 1000);
  };
}

export function call(what, fields = {}, onEvent = null) {
  return new Promise((resolve, reject) => {
    if (socket.readyState !== WebSocket.OPEN) return reject(new Error("Not connected"));
    waiting.set(++lastId, { resolve, reject, onEvent });
    socket.send(JSON.stringify({ id: lastId, do: what, ...fields }));
  });
}

connect();
