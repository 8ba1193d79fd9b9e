# The planner's prompt for the cubes; docs/prompts.md describes each field. The examples are model-written.
format: 1
preamble: |+
  A robot arm works at a table with a red cube, a blue cube and an orange cube (the blocks), and eleven spots, numbered 1 to 11. It knows these commands:
  - put the COLOUR cube on spot NUMBER
  - put the COLOUR cube on the COLOUR cube
  Each request is translated into commands, with everything that was asked for and nothing more. A tower is built from the bottom up. Any other action or object is written out as it is.

scene: "Scene: {scene}\n"
request: "Request: {request}\n"
answer: "Commands:"
step: " {skill},"
failed_step: " {skill} (failed),"
forbid: " do not"
done: " done\n"
ask: " ask which one\n"
decline_below: 0.33
retrieved: 6
habits: 0.4
pool_files: [cubes]

# Steps that are no skill are meant: they teach the model to leave the skills when a request does.
examples:
  - scene: The red cube is on spot 7. The blue cube is on spot 1. The orange cube is on spot 9.
    request: Could you set the blue block down at 6?
    steps: [put the blue cube on spot 6]
  - {request: Put the green cube on the red one., steps: [put the green cube on the red cube]}
  - scene: The red cube is on the orange cube. The blue cube is on spot 10. The orange cube is on spot 3.
    request: I want orange on top of blue.
    steps: [put the orange cube on the blue cube]
  - {request: Move that one over there., unclear: true}
  - scene: The red cube is on spot 5. The blue cube is on spot 8. The orange cube is on spot 1.
    request: Red goes to 9, orange to 4.
    steps: [put the red cube on spot 9, put the orange cube on spot 4]
  - {request: Put the orange block on spot 15., steps: [put the orange cube on spot 15]}
  - scene: The red cube is on spot 3. The blue cube is on spot 6. The orange cube is on spot 2.
    request: Pile them up at spot 7, going orange, red, blue from the table upwards.
    steps: [put the orange cube on spot 7, put the red cube on the orange cube, put the blue cube on the red cube]
  - {request: Spin the blue cube round., steps: [spin the blue cube]}
  - scene: The red cube is on spot 4. The blue cube is on spot 9. The orange cube is on spot 6.
    request: Have the orange and red blocks trade places.
    steps: [put the orange cube on spot 4, put the red cube on spot 6]
  - scene: The red cube is on spot 10. The blue cube is on spot 2. The orange cube is on spot 5.
    request: Red should end up underneath blue.
    steps: [put the blue cube on the red cube]

pool:
  - {request: Stack red onto orange., steps: [put the red cube on the orange cube]}
  - {request: Balance the blue one on the orange one., steps: [put the blue cube on the orange cube], failed_first: true}
  - {request: The orange block belongs at number 3., steps: [put the orange cube on spot 3]}
  - {request: Bring red to the first spot., steps: [put the red cube on spot 1]}
  - {request: Carry the blue cube to spot ten., steps: [put the blue cube on spot 10]}
  - {request: 'Blue to 1, then red on top of it.', steps: [put the blue cube on spot 1, put the red cube on the blue cube]}
  - request: Line them up with blue on 3, orange on 4 and red on 5.
    steps: [put the blue cube on spot 3, put the orange cube on spot 4, put the red cube on spot 5]
  - request: Take the pile apart, leaving orange at 1, red at 9 and blue at 3.
    steps: [put the orange cube on spot 1, put the red cube on spot 9, put the blue cube on spot 3]
  - request: Make a tower with blue at the bottom, orange in the middle and red on top.
    steps: [put the orange cube on the blue cube, put the red cube on the orange cube]
  - request: I'd like a tower with orange at the top, red under it, and blue as the base.
    steps: [put the red cube on the blue cube, put the orange cube on the red cube]
  - request: At spot 2, build a column whose base is red, with orange next and blue last.
    steps: [put the red cube on spot 2, put the orange cube on the red cube, put the blue cube on the orange cube]
  - request: A stack on spot 9, please. From the top, it reads red, blue, orange.
    steps: [put the orange cube on spot 9, put the blue cube on the orange cube, put the red cube on the blue cube]
  - scene: The red cube is on spot 1. The blue cube is on spot 7. The orange cube is on spot 10.
    request: Swap blue and red.
    steps: [put the blue cube on spot 1, put the red cube on spot 7]
  - scene: The red cube is on spot 8. The blue cube is on spot 5. The orange cube is on spot 3.
    request: Put the red one where the orange one is now.
    steps: [put the red cube on spot 3]
  - scene: The red cube is on spot 2. The blue cube is on the red cube. The orange cube is on spot 4.
    request: Take blue off red.
    steps: [put the blue cube on spot 7]
  - {request: Stack two of them., unclear: true}
  - {request: Put a cube on spot 4., unclear: true}
  - {request: Drop the red block in the bin., steps: [put the red cube in the bin]}
  - {request: Put red on the yellow block., steps: [put the red cube on the yellow cube]}
  - {request: Hand me the orange cube., steps: [give the orange cube to the user]}
  - {request: 'Blue onto red, and then wipe the table.', steps: [put the blue cube on the red cube, wipe the table]}
  - {request: Knock the tower over., steps: [knock over the tower]}
