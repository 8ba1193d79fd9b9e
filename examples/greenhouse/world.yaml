# A world of one's own; docs/worlds.md describes each field.
format: 1
domain: domain.pddl
problem: problem.pddl
examples: [examples.csv]

skills:
  go: {text: "go to the {to}", lasts: false}
  open-shed: open the shed
  close-shed: {text: close the shed, aliases: [shut the shed]}
  take: {text: "pick up the {thing}", lasts: false}
  leave: {text: "put the {thing} at the {place}", lasts: false}
  fill: fill the watering can
  water: {text: "water the {plant}", enabling: never}
  prune: {text: "prune the {plant}", enabling: never}

facts:
  at: "The {thing} is at the {place}."
  holding: "The robot holds the {thing}."
  dry: "The {plant} is dry."
  overgrown: "The {plant} is overgrown."

names:
  tomato: tomato plant
