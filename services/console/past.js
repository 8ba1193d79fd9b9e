// Past runs, and their replay. Nothing here moves a robot.
import { button, byId, element, pause, setText } from "./dom.js";
import { call } from "./socket.js";
import { outcomeTitle, showEvent, startLog } from "./steps.js";
import { showView } from "./view.js";

const PAGE = 50;
let replay = null, oldest = 0;

export const isReplaying = () => replay !== null;

export function endReplay() {
  replay = null;
  byId("replaying").hidden = true;
}

async function play(run) {
  const own = (replay = {}), { channels, moments } = await call("replay", { run: run.id });
  if (replay !== own) return;
  setText("replay-title", `Replaying run ${run.id}. The robot does not move.`);
  setText("scene", `At the start: ${run.scene}`);
  byId("replaying").hidden = false;
  byId("question").replaceChildren();
  byId("live").focus();
  startLog(run.request.request);
  showView([], []);
  let last = 0;
  for (const moment of moments) {
    // Thinking is cut short, and a simulator that ran flat out is slowed down.
    await pause(Math.min(Math.max(1000 * (moment.seconds - last), moment.state ? 150 : 0), 700));
    if (replay !== own) return;
    last = moment.seconds;
    if (moment.state) showView(channels, moment.state);
    else showEvent(moment, run.request.plan_only);
  }
}

function item(run, guarded, busy) {
  const outcome = run.result.outcome.replace("OUTCOME_", "").toLowerCase();
  const facts = element("p", "dim", element("span", outcome, outcomeTitle(outcome, run.request.plan_only)), ` · ${new Date(run.started).toLocaleString()}`);
  const good = button("Good", guarded(async () => {
    await call("mark", { run: run.id, good: !run.good });
    good.setAttribute("aria-pressed", (run.good = !run.good));
  }));
  good.setAttribute("aria-pressed", run.good);
  Object.assign(good, { disabled: outcome !== "done", title: "Makes its plan an example for later requests." });
  const made = element("li", "", element("div", "", run.request.request, facts),
    button("Replay", guarded(() => {
      if (busy()) throw new Error("A task is running. Replay afterwards.");
      return play(run);
    })),
    good,
    button("Delete", guarded(async () => {
      if (!confirm(`Delete run ${run.id} for good?`)) return;
      await call("delete", { run: run.id });
      made.remove();
    })));
  return made;
}

export async function listRuns(guarded, busy, older = false) {
  try {
    const runs = await call("runs", { run: older ? oldest : 0 });
    byId("runs")[older ? "append" : "replaceChildren"](...runs.map((run) => item(run, guarded, busy)));
    oldest = runs.at(-1)?.id ?? oldest;
    byId("older").hidden = runs.length < PAGE;
    setText("no-runs", byId("runs").children.length ? "" : "None yet.");
  } catch (error) {
    setText("no-runs", error.message);
  }
}
