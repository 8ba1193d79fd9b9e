# The prompt for a world that has none of its own; docs/prompts.md describes each field. The examples are model-written.
format: 1
preamble: |+
  Each request to a robot is translated into commands, with everything that was asked for and nothing more. Any action or object that the robot does not know is written out as it is. This robot knows these commands:
  {skills}

scene: "Scene: {scene}\n"
request: "Request: {request}\n"
answer: "Commands:"
step: " {skill},"
failed_step: " {skill} (failed),"
forbid: " do not"
done: " done\n"
ask: " ask which one\n"
decline_below: 0.33

examples:
  - {request: 'Could you tune the piano, and then polish it?', steps: [tune the piano, polish the piano]}
  - {request: The goldfish looks hungry., steps: [feed the goldfish]}

skill_examples: ['Would you {}?', 'First {}, and after that {}.', "I'd like you to {}."]
