// The robot: its cameras, or else a drawing, or else its numbers.
import { byId, element } from "./dom.js";
import { canDraw, draw } from "./drawing.js";

const GLIDE_MILLISECONDS = 200; // A robot reports once for each chunk, so the drawing moves between reports.
const MOST_NUMBERS = 32;
let glide = { channels: [], from: [], to: [], began: 0 }, drawing = false;

function present() {
  const share = Math.min((performance.now() - glide.began) / GLIDE_MILLISECONDS, 1);
  // An angle that has wrapped, or a lock, must jump.
  return glide.to.map((value, at) => (Math.abs(value - glide.from[at]) < 0.9 ? value + (1 - share) * (glide.from[at] - value) : value));
}

function frame() {
  drawing = performance.now() - glide.began < GLIDE_MILLISECONDS;
  draw(Object.fromEntries(present().map((value, at) => [glide.channels[at], value])));
  if (drawing) setTimeout(frame, 40);
}

export function showView(channels, state, pictures = {}) {
  const cameras = Object.entries(pictures), holder = byId("pictures");
  if (holder.children.length !== cameras.length) holder.replaceChildren(...cameras.map(() => element("img")));
  cameras.forEach(([name, jpeg], at) => Object.assign(holder.children[at], { alt: name, src: `data:image/jpeg;base64,${jpeg}` }));

  const drawn = !cameras.length && canDraw(channels), listed = cameras.length || drawn ? [] : state.slice(0, MOST_NUMBERS);
  byId("drawing").hidden = !drawn;
  byId("numbers").replaceChildren(...listed.flatMap((value, at) => [element("dt", "", channels[at]), element("dd", "", value.toFixed(3))]));
  if (drawn && state.some((value, at) => value !== glide.to[at])) {
    glide = { channels, from: present(), to: state, began: performance.now() };
    if (!drawing) frame();
  }
}
