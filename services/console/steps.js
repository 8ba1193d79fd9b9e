// A task's events, as lines of the log.
import { byId, canCell, element, shareCell } from "./dom.js";

const line = (...parts) => element("p", "", ...parts);
const labelled = (label, text) => (text ? [line(element("strong", "", `${label} `), text)] : []);
export const outcomeTitle = (outcome, planOnly) => (planOnly && outcome === "done" ? "planned" : outcome.replace("_", " "));

function decision({ candidates, choice, note }) {
  const rows = candidates.map((each) =>
    element("tr", each.skill === choice ? "chosen" : "",
      element("td", "", each.skill),
      shareCell("say", each.say),
      canCell(each.can, each.affordance),
      shareCell("product", each.say * each.weight, each.chain.length ? "*" : "")));
  const head = element("tr", "", ...["skill", "say", "can", "product"].map((name) => element("th", "", name)));
  const notes = candidates.filter((each) => each.chain.length).map((each) => `* ${each.skill}, after: ${each.chain.join(", ")}`);
  if (note) notes.push(`${choice}: ${note}`);
  return [element("table", "", element("thead", "", head), element("tbody", "", ...rows)), ...notes.map((text) => element("p", "dim", text))];
}

function ending({ succeeded, judged_by, steps }) {
  const verdict = judged_by === "nothing" ? "unverified" : succeeded ? "succeeded" : "failed";
  return [line(element("span", verdict, verdict), element("span", "dim", `${judged_by === "operator" ? ", says the operator," : ""} after ${steps} steps`))];
}

const SHOWN = {
  observed: () => [],
  planned: (event) => [
    ...labelled("Read as", event.understood_as),
    ...labelled("Why", event.reasoning),
    ...labelled("Plan", event.intents.join(", ") || "nothing"),
    ...labelled("Ruled out", event.forbidden.join(", ")),
  ],
  decided: decision,
  started: (event) => [line(`▶ ${event.skill || "recover the arm"} `, element("span", "dim", event.reason))],
  stopped: (event, planOnly) => (planOnly ? [] : ending(event)),
  result: (event, planOnly) => [
    element("p", "result", element("strong", event.outcome, `${outcomeTitle(event.outcome, planOnly)}: `), event.message),
    ...labelled("Unverified", event.unverified.join(", ")),
    ...labelled("Side effects", event.side_effects.join(", ")),
  ],
};

export function startLog(title) {
  byId("log").replaceChildren(element("h3", "", title));
}

export function showEvent(event, planOnly) {
  const log = byId("log"), following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.append(...SHOWN[event.event](event, planOnly));
  if (following) log.scrollTop = log.scrollHeight;
}
