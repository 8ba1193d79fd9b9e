// The live robot: requests, questions, the stop, and what is polled.
import { button, byId, canCell, element, pause, setText } from "./dom.js";
import { endReplay, isReplaying, listRuns } from "./past.js";
import { call } from "./socket.js";
import { showEvent, startLog } from "./steps.js";
import { showView } from "./view.js";

const MOST_SKILLS = 200;
let library = null, affordances = null, busy = false, connected = false;

const robot = () => byId("robot").value;
const refreshRuns = (older) => listRuns(guarded, () => busy, older);

function guarded(action) {
  return async (...given) => {
    byId("problem").hidden = true;
    try {
      await action(...given);
    } catch (error) {
      setText("problem", error.message);
      byId("problem").hidden = false;
    }
  };
}

function setBusy(value) {
  busy = value;
  for (const id of ["run", "plan", "robot"]) byId(id).disabled = value;
}

async function follow(what, fields, planOnly) {
  let result;
  endReplay();
  setBusy(true);
  byId("question").replaceChildren();
  byId("request").focus();
  try {
    await call(what, fields, (event) => showEvent((result = event), planOnly));
  } finally {
    setBusy(false);
    refreshRuns();
  }
  const answers = result.permission ? [["No", false], ["Yes", true]] : result.choices.map((choice) => [choice, choice]);
  const asked = { robot: fields.robot, task: result.task_id };
  byId("question").append(...answers.map(([label, answer]) => button(label, guarded(() => follow("answer", { ...asked, answer }, planOnly)))));
  // The group takes the focus, not an answer, so that a stray Enter moves nothing.
  if (answers.length) Object.assign(byId("question"), { tabIndex: -1 }).focus();
}

function showSkills() {
  const wanted = byId("filter").value.trim().toLowerCase();
  const found = (library?.skills ?? []).map((skill, at) => [skill, at]).filter(([skill]) => skill.texts.some((text) => text.toLowerCase().includes(wanted)));
  byId("skills").replaceChildren(...found.slice(0, MOST_SKILLS).map(([skill, at]) => {
    const known = affordances?.can.length === library.skills.length;
    const kind = known ? skill.affordance.replace("AFFORDANCE_KIND_", "").toLowerCase() : "none";
    const achieved = !known || !skill.detector ? "unknown" : affordances.achieved[at] > 0.5 ? "yes" : "no";
    return element("tr", "", element("td", "", skill.texts[0]), canCell(affordances?.can[at], kind), element("td", achieved === "yes" ? "done" : "dim", achieved));
  }));
  setText("unlisted", found.length > MOST_SKILLS ? `And ${found.length - MOST_SKILLS} more.` : "");
}

async function pollRobots() {
  const robots = await call("robots"), list = byId("robot");
  // A robot that drops out stays chosen, so that a request never goes to another by surprise.
  const names = [...new Set([robot(), ...robots.map((each) => each.robot_id)].filter(Boolean))].sort();
  if (names.join("\n") !== [...list.options].map((option) => option.value).join("\n")) {
    const chosen = robot();
    list.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
  const own = robots.find((each) => each.robot_id === robot());
  setText("status", !own ? "No robot is connected" : own.stopped ? "Stopped" : own.moving ? "Moving" : busy ? "Thinking" : own.owner ? "In use" : "Idle");
  byId("release").hidden = !own?.stopped;
  if (!connected) {
    library = await call("skills");
    showSkills();
    refreshRuns();
  }
  connected = true;
}

async function pollView() {
  if (!robot() || !library || isReplaying()) return;
  const view = await call("view", { robot: robot() });
  if (view.library_hash !== library.library_hash) library = await call("skills");
  else if (!isReplaying()) showView(library.state_channels, view.state, view.pictures);
}

async function pollAffordances() {
  if (!robot()) return;
  const seen = await call("affordances", { robot: robot() });
  affordances = seen.affordances;
  if (!isReplaying()) setText("scene", seen.scene);
  showSkills();
}

async function keep(poll, milliseconds, onError) {
  for (;; await pause(milliseconds)) {
    if (!document.hidden) await poll().catch(onError);
  }
}

const stop = guarded(async () => {
  if (!robot()) throw new Error("No robot is connected.");
  const { unconfirmed } = await call("stop", { robot: robot() });
  if (unconfirmed.length) throw new Error("The stop is latched, but the robot has not confirmed it.");
});

byId("ask").onsubmit = guarded((event) => {
  event.preventDefault();
  if (!robot()) throw new Error("No robot is connected.");
  const request = byId("request").value, planOnly = event.submitter === byId("plan");
  startLog(request);
  byId("request").select();
  return follow("request", { robot: robot(), request, plan_only: planOnly }, planOnly);
});
byId("stop").onclick = stop;
addEventListener("keydown", (event) => event.key === "Escape" && stop());
byId("release").onclick = guarded(async () => {
  await call("release", { robot: robot() });
  byId("request").focus();
});
byId("live").onclick = () => {
  endReplay();
  byId("request").focus();
};
// Stop is for the chosen robot, so no other may be left with a question to answer.
byId("robot").onchange = () => byId("question").replaceChildren();
byId("filter").oninput = showSkills;
byId("older").onclick = () => refreshRuns(true);

keep(pollRobots, 300, (error) => {
  connected = false;
  setText("status", error.message);
});
keep(pollView, 100, () => isReplaying() || showView([], []));
keep(pollAffordances, 1000, () => {
  affordances = null;
  showSkills();
});
