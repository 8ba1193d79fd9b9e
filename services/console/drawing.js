// The shipped simulations, drawn from their channels' names. Metres, with z up.
const canvas = document.getElementById("drawing"), pen = canvas.getContext("2d");
const COLOURS = { red: [222, 62, 62], blue: [62, 116, 222], orange: [238, 146, 40] };
const WOOD = [190, 150, 104], STEEL = [150, 158, 172], DARK = [62, 68, 80], GLASS = [140, 200, 235];

// Seen from in front of the table, above and a little to one side.
const [TURN, TILT, SCALE] = [0.42, 0.62, 800];
const nearness = (x, y) => x * Math.cos(TURN) + y * Math.sin(TURN);
function project([x, y, z]) {
  const across = (y + 0.06) * Math.cos(TURN) - (x - 0.4) * Math.sin(TURN);
  return [450 + SCALE * across, 365 + SCALE * (nearness(x - 0.4, y + 0.06) * Math.sin(TILT) - z * Math.cos(TILT))];
}

function face(corners, colour, light, opacity) {
  pen.beginPath();
  for (const corner of corners) pen.lineTo(...project(corner));
  pen.closePath();
  pen.fillStyle = `rgb(${colour.map((part) => part * light).join(" ")} / ${opacity})`;
  pen.strokeStyle = "rgb(0 0 0 / .25)";
  pen.fill();
  pen.stroke();
}

function box([x, y, z], [depth, width, height], colour, yaw = 0, opacity = 1) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  const ring = [[1, 1], [-1, 1], [-1, -1], [1, -1]].map(([a, b]) =>
    [x + (a * depth * cos - b * width * sin) / 2, y + (a * depth * sin + b * width * cos) / 2]);
  const [low, high] = [z - height / 2, z + height / 2];
  ring.forEach((from, at) => {
    const to = ring[(at + 1) % 4], facing = yaw + ((at + 1) * Math.PI) / 2;
    if (Math.cos(facing - TURN) > 0) {
      face([[...from, low], [...to, low], [...to, high], [...from, high]], colour, 0.72 + 0.14 * Math.cos(facing), opacity);
    }
  });
  face(ring.map((corner) => [...corner, high]), colour, 1, opacity);
}

function label(place, text) {
  Object.assign(pen, { fillStyle: "#30343c", font: "20px system-ui", textAlign: "center" });
  pen.fillText(text, ...project(place));
}

function fixtures(state, place) {
  const [x, y] = place("drawer"), [slide, wall] = place("window");
  box([x, y - 0.13, 0.03], [0.17, 0.18, 0.02], WOOD);
  box([x - 0.085, y - 0.13, 0.06], [0.008, 0.18, 0.06], WOOD);
  box([0.39, wall + 0.075, 0.11], [0.46, 0.02, 0.03], STEEL);
  box([0.39, wall + 0.075, 0.36], [0.46, 0.02, 0.02], STEEL);
  return () => {
    box([x + 0.085, y - 0.13, 0.06], [0.008, 0.18, 0.06], WOOD, 0, 0.6);
    box([x, -0.38, 0.06], [0.2, 0.19, 0.12], WOOD, 0, 0.55);
    box([x, y - 0.04, 0.06], [0.18, 0.01, 0.08], WOOD, 0, 0.8);
    box([x, y - 0.015, 0.08], [0.08, 0.035, 0.012], DARK);
    label([x, -0.46, 0.21], "drawer");
    for (const [thing, side] of [["drawer", -1], ["window", 1]]) {
      const locked = state[`${thing}.locked`] > 0.5;
      box([0.58, 0.05 * side, 0.05], [0.045, 0.045, 0.1], STEEL);
      box([0.58, 0.05 * side, 0.112], [0.03, 0.03, 0.024], locked ? COLOURS.red : [250, 250, 250]);
      label([0.66, 0.11 * side + 0.03, 0], `${thing} ${locked ? "locked" : "unlocked"}`);
    }
    box([slide, wall + 0.075, 0.237], [0.22, 0.01, 0.225], GLASS, 0, 0.45);
    box([slide, wall + 0.03, 0.237], [0.014, 0.07, 0.04], DARK);
    label([0.39, wall + 0.04, 0.42], "window");
  };
}

function gripper([x, y, z], yaw, closure) {
  const gap = 0.048 - 0.04 * closure;
  box([x, y, 0], [0.02, 0.02, 0], DARK, 0, 0.2);
  for (const side of [-gap, gap]) box([x - side * Math.sin(yaw), y + side * Math.cos(yaw), z + 0.02], [0.018, 0.01, 0.07], DARK, yaw);
  box([x, y, z + 0.07], [0.035, 0.11, 0.03], DARK, yaw);
  box([x, y, z + 0.145], [0.04, 0.04, 0.12], STEEL, yaw, 0.85);
}

export function canDraw(channels) {
  return ["gripper.x", "gripper.yaw", "gripper.closure"].every((name) => channels.includes(name)) &&
    channels.some((name) => name.endsWith("cube.yaw"));
}

export function draw(state) {
  const place = (thing) => [..."xyz"].map((axis) => state[`${thing}.${axis}`]);
  const things = (pattern) => Object.keys(state).filter((name) => pattern.test(name)).map((name) => name.slice(0, -2));
  pen.fillStyle = "#dfe4ec";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  box([0.42, -0.06, -0.01], [0.56, 0.9, 0.02], [240, 236, 228]);
  for (const spot of things(/^spot .*\.x$/)) {
    const [x, y] = place(spot);
    box([x, y, 0], [0.05, 0.05, 0], STEEL, 0, 0.3);
    label([x + 0.055, y, 0], spot.slice(5));
  }
  const inFront = "drawer.locked" in state ? fixtures(state, place) : () => {};
  const order = (cube) => nearness(...place(cube)) + 10 * place(cube)[2];
  for (const cube of things(/cube\.x$/).sort((first, second) => order(first) - order(second))) {
    box(place(cube), [0.04, 0.04, 0.04], COLOURS[cube.split(" ")[0]] ?? COLOURS.red, state[`${cube}.yaw`]);
  }
  inFront();
  gripper(place("gripper"), state["gripper.yaw"], state["gripper.closure"]);
}
