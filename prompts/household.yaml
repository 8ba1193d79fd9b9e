# The planner's prompt for the household; docs/prompts.md describes each field. The examples are model-written.
format: 1
preamble: |+
  A household robot with one hand can find, pick up, put down, open, close, turn on, turn off and slice things. It puts a thing down at whatever it found last.
  It heats in the microwave, cools in the fridge, cleans in the sink and slices with a knife.
  Each request is translated into commands, with everything that was asked for and nothing more.

request: "Request: {request}\n"
answer: "Commands:"
step: " {skill},"
failed_step: " {skill} (failed),"
forbid: " do not"
done: " done\n"
ask: " ask which one\n"
decline_below: 0.1
substitute_above: 0.01
retrieved: 4

examples:
  - request: The paper should go over on the couch.
    steps: [find the newspaper, pick up the newspaper, find the sofa, put down the newspaper]
  - request: I'd like this mug warmed up and left on the shelf.
    steps: [find the mug, pick up the mug, find the microwave, open the microwave, put down the mug, close the microwave, turn on the microwave, turn off the microwave, open the microwave, pick up the mug, close the microwave, find the shelf, put down the mug]
  - request: Have a good look at the wristwatch under the standing lamp.
    steps: [find the watch, pick up the watch, find the floor lamp, turn on the floor lamp]
  - request: Give the spatula a rinse before it goes into a drawer.
    steps: [find the spatula, pick up the spatula, find the sink, put down the spatula, turn on the faucet, turn off the faucet, pick up the spatula, find the drawer, open the drawer, put down the spatula, close the drawer]
  - request: Shut the safe.
    steps: [find the safe, close the safe]
  - request: The wine has to be served cold, at the dinner table.
    steps: [find the wine bottle, pick up the wine bottle, find the fridge, open the fridge, put down the wine bottle, close the fridge, open the fridge, pick up the wine bottle, close the fridge, find the dining table, put down the wine bottle]
  - request: Vacuum the carpet.
    steps: [vacuum the carpet]
  - request: Carry the keys to the desk in a bowl.
    steps: [find the key chain, pick up the key chain, find the bowl, put down the key chain, pick up the bowl, find the desk, put down the bowl]
  - request: A piece of that loaf belongs in the bin.
    steps: [find the knife, pick up the knife, find the bread, slice the bread, find the countertop, put down the knife, find the bread, pick up the bread, find the garbage can, put down the bread]
