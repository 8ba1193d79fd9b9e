# The planner's prompt for the kitchen; docs/prompts.md describes each field. The examples are model-written.
format: 1
preamble: |+
  A robot with one gripper works in an office kitchen. It can find, pick up and put down an object, and go to a place.
  Places: table, close counter, far counter, trash can, user.
  Sodas: coke, pepsi (both with caffeine), 7up, lime soda, grapefruit soda.
  Other drinks: redbull, tea (both with caffeine), water bottle.
  Fruit: apple, orange. Snacks: energy bar, rice chips, multigrain chips, jalapeno chips (spicy). For cleaning: sponge.
  Each request is translated into commands, with everything that was asked for and nothing more. The robot carries one object at a time, and leaves all others where they are.

scene: "Scene: {scene}\n"
request: "Request: {request}\n"
reasoning: "Reasoning: {reasoning}\n"
answer: "Commands:"
step: " {skill},"
failed_step: " {skill} (failed),"
forbid: " do not"
done: " done\n"
ask: " ask which one\n"
decline_below: 0.33
substitute_above: 0.1
rival_above: 0.056
ask_above: 0.5
retrieved: 4
pool_files: [kitchen]

examples:
  - request: Fetch me the orange, please.
    scene: 'On the table: lime soda, orange. On the close counter: tea. The robot is at the user.'
    reasoning: 'Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: Take the tea over to the close counter.
    scene: 'On the table: water bottle. On the far counter: tea. The robot is at the user.'
    reasoning: 'Goal: tea to close counter.'
    steps: [find the tea, pick up the tea, go to the close counter, put down the tea]
  - request: I'm done with the pepsi, get rid of it.
    scene: 'On the far counter: pepsi, coke. The robot is at the user.'
    reasoning: 'Goal: pepsi to trash can.'
    steps: [find the pepsi, pick up the pepsi, go to the trash can, put down the pepsi]
  - request: Grab hold of the sponge.
    scene: 'On the close counter: sponge. On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: 'It is only to be held. Goal: hold sponge.'
    steps: [find the sponge, pick up the sponge]
  - request: I could use something crunchy and salty.
    scene: 'On the table: rice chips, water bottle. On the close counter: grapefruit soda, apple. On the far counter: lime soda. The robot is at the user.'
    reasoning: 'Chips are crunchy and salty. Goal: rice chips to user.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips]
  - request: Head over to the far counter.
    scene: 'On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to far counter.'
    steps: [go to the far counter]
  - request: Set the redbull down.
    scene: 'On the far counter: sponge. The robot is at the close counter, holding the redbull.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down redbull.'
    steps: [put down the redbull]
  - request: How would you get me the water and the energy bar?
    scene: 'On the table: sponge, tea. On the close counter: grapefruit soda, energy bar. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'Goal: water bottle to user, energy bar to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle, find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: Hand me a cookie.
    scene: 'On the table: jalapeno chips. On the close counter: multigrain chips. On the far counter: 7up. The robot is at the user.'
    reasoning: 'A cookie is not an object that the robot knows. Goal: cookie to user.'
    steps: [find the cookie, pick up the cookie, go to the user, put down the cookie]
  - request: Clear everything from the close counter into the bin.
    scene: 'On the table: rice chips. On the close counter: 7up, multigrain chips. The robot is at the user.'
    reasoning: 'On the close counter: 7up, multigrain chips. Goal: 7up to trash can, multigrain chips to trash can.'
    steps: [find the 7up, pick up the 7up, go to the trash can, put down the 7up, find the multigrain chips, pick up the multigrain chips, go to the trash can, put down the multigrain chips]
  - request: Leave the lime soda on the table.
    scene: 'On the table: water bottle, pepsi. The robot is at the far counter, holding the lime soda.'
    reasoning: 'It is already in the gripper. Goal: lime soda to table.'
    steps: [go to the table, put down the lime soda]
  - request: I want a drink from the table, but nothing with caffeine.
    scene: 'On the table: coke, grapefruit soda, energy bar. On the far counter: multigrain chips. The robot is at the user.'
    reasoning: 'Drinks on the table: coke, grapefruit soda. Coke has caffeine. Goal: grapefruit soda to user.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the user, put down the grapefruit soda]
  - request: Move that one over there.
    scene: 'On the far counter: 7up. The robot is at the user.'
    reasoning: It does not say which object or which place.
    unclear: true
  - request: Could I have two apples?
    scene: 'On the table: 7up. On the close counter: apple. On the far counter: apple. The robot is at the user.'
    reasoning: 'There are to be 2. Goal: apple to user, apple to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple, find the apple, pick up the apple, go to the user, put down the apple]
  - request: Get me the coke.
    scene: 'On the close counter: 7up. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'There is no coke here, and nothing else will do. Goal: coke to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke]
  - request: The tea has gone off, so bin it, and get me any soda.
    scene: 'On the table: energy bar, tea, pepsi. On the far counter: 7up, multigrain chips. The robot is at the user.'
    reasoning: 'Sodas here: 7up, pepsi. One is wanted. Goal: tea to trash can, 7up to user.'
    steps: [find the tea, pick up the tea, go to the trash can, put down the tea, find the 7up, pick up the 7up, go to the user, put down the 7up]

pool:
  - request: Could you fetch the 7up for me?
    scene: 'On the table: 7up, rice chips, pepsi. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: 7up to user.'
    steps: [find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: I'd like the jalapeno chips.
    scene: 'On the table: apple. On the close counter: jalapeno chips, rice chips. On the far counter: grapefruit soda, lime soda. The robot is at the user.'
    reasoning: 'Goal: jalapeno chips to user.'
    steps: [find the jalapeno chips, pick up the jalapeno chips, go to the user, put down the jalapeno chips]
  - request: Pass me the bottle of water.
    scene: 'On the table: jalapeno chips. On the close counter: rice chips. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: Get me a can of pepsi.
    scene: 'On the table: sponge. On the far counter: pepsi, coke, redbull. The robot is at the user.'
    reasoning: 'Goal: pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: How would you deliver the tea to me?
    scene: 'On the table: redbull. On the close counter: tea. The robot is at the user.'
    reasoning: 'Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: How would you get the redbull can over to me?
    scene: 'On the table: pepsi, orange. On the close counter: rice chips. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: Can I have the grapefruit soda off the far counter?
    scene: 'On the close counter: water bottle. On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: 'Goal: grapefruit soda to user.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the user, put down the grapefruit soda]
  - request: Grab the orange from the table for me.
    scene: 'On the table: tea, orange. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: Go get me that energy bar.
    scene: 'On the table: energy bar. On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: 'Goal: energy bar to user.'
    steps: [find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: Serve me the multigrain chips.
    scene: 'On the close counter: multigrain chips, coke, water bottle. On the far counter: jalapeno chips. The robot is at the user.'
    reasoning: 'Goal: multigrain chips to user.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the user, put down the multigrain chips]
  - request: There's a coke on the close counter. I'd love it.
    scene: 'On the table: rice chips, energy bar. On the close counter: coke, 7up. The robot is at the user.'
    reasoning: 'Goal: coke to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke]
  - request: I left my tea on the far counter, could you get it?
    scene: 'On the far counter: tea, 7up. The robot is at the user.'
    reasoning: 'Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: The redbull is my favourite. May I have one?
    scene: 'On the table: apple. On the close counter: pepsi, jalapeno chips. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: gimme teh aple
    scene: 'On the table: jalapeno chips. On the close counter: apple. The robot is at the user.'
    reasoning: 'Goal: apple to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple]
  - request: brng me a cok plz
    scene: 'On the table: coke. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: coke to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke]
  - request: can u fetch the spnge
    scene: 'On the close counter: sponge. On the far counter: lime soda. The robot is at the user.'
    reasoning: 'Goal: sponge to user.'
    steps: [find the sponge, pick up the sponge, go to the user, put down the sponge]
  - request: Bring over the Red Bull.
    scene: 'On the close counter: orange, lime soda, grapefruit soda. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: I'll take a Coca-Cola.
    scene: 'On the table: rice chips. On the close counter: 7up. On the far counter: coke, jalapeno chips. The robot is at the user.'
    reasoning: 'Goal: coke to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke]
  - request: Seven Up, please.
    scene: 'On the close counter: pepsi. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Goal: 7up to user.'
    steps: [find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: How would you lift the orange and carry it to me?
    scene: 'On the close counter: energy bar. On the far counter: orange, 7up. The robot is at the user.'
    reasoning: 'Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: Pick up the tea, then come and give it to me.
    scene: 'On the table: sponge. On the close counter: pepsi. On the far counter: redbull, tea. The robot is at the user.'
    reasoning: 'Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: How would you take hold of the pepsi and carry it to the table?
    scene: 'On the table: coke. On the far counter: multigrain chips, orange, pepsi. The robot is at the user.'
    reasoning: 'Goal: pepsi to table.'
    steps: [find the pepsi, pick up the pepsi, go to the table, put down the pepsi]
  - request: How would you collect the energy bar and drop it at the far counter?
    scene: 'On the table: energy bar, water bottle. On the close counter: jalapeno chips. The robot is at the user.'
    reasoning: 'Goal: energy bar to far counter.'
    steps: [find the energy bar, pick up the energy bar, go to the far counter, put down the energy bar]
  - request: How would you lift the grapefruit soda and take it to the close counter?
    scene: 'On the table: grapefruit soda. On the close counter: lime soda. The robot is at the user.'
    reasoning: 'Goal: grapefruit soda to close counter.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the close counter, put down the grapefruit soda]
  - request: Pick up the multigrain chips and take them to the trash can.
    scene: 'On the close counter: sponge, multigrain chips. The robot is at the user.'
    reasoning: 'Goal: multigrain chips to trash can.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the trash can, put down the multigrain chips]
  - request: How would you collect the lime soda and carry it to the bin?
    scene: 'On the table: lime soda. On the close counter: rice chips. The robot is at the user.'
    reasoning: 'Goal: lime soda to trash can.'
    steps: [find the lime soda, pick up the lime soda, go to the trash can, put down the lime soda]
  - request: Put the orange on the table.
    scene: 'On the table: lime soda. On the close counter: orange. The robot is at the user.'
    reasoning: 'Goal: orange to table.'
    steps: [find the orange, pick up the orange, go to the table, put down the orange]
  - request: Shift the water bottle to the close counter.
    scene: 'On the table: coke. On the close counter: jalapeno chips. On the far counter: redbull, water bottle. The robot is at the user.'
    reasoning: 'Goal: water bottle to close counter.'
    steps: [find the water bottle, pick up the water bottle, go to the close counter, put down the water bottle]
  - request: How would you place the 7up can on the far counter?
    scene: 'On the table: grapefruit soda, 7up, jalapeno chips. On the close counter: coke. The robot is at the table.'
    reasoning: 'Goal: 7up to far counter.'
    steps: [find the 7up, pick up the 7up, go to the far counter, put down the 7up]
  - request: How would you set the tea on the table?
    scene: 'On the table: pepsi, rice chips, 7up. On the close counter: tea. The robot is at the far counter.'
    reasoning: 'Goal: tea to table.'
    steps: [find the tea, pick up the tea, go to the table, put down the tea]
  - request: How would you leave the redbull on the close counter?
    scene: 'On the table: coke. On the close counter: lime soda. On the far counter: redbull. The robot is at the far counter.'
    reasoning: 'Goal: redbull to close counter.'
    steps: [find the redbull, pick up the redbull, go to the close counter, put down the redbull]
  - request: The sponge belongs on the far counter.
    scene: 'On the table: sponge. On the close counter: multigrain chips. The robot is at the user.'
    reasoning: 'Goal: sponge to far counter.'
    steps: [find the sponge, pick up the sponge, go to the far counter, put down the sponge]
  - request: Move the pepsi from the far counter to the table.
    scene: 'On the close counter: orange. On the far counter: pepsi, 7up. The robot is at the user.'
    reasoning: 'Goal: pepsi to table.'
    steps: [find the pepsi, pick up the pepsi, go to the table, put down the pepsi]
  - request: Transfer the apple from the table to the near counter.
    scene: 'On the table: apple. On the close counter: redbull, lime soda. The robot is at the user.'
    reasoning: 'Goal: apple to close counter.'
    steps: [find the apple, pick up the apple, go to the close counter, put down the apple]
  - request: mvoe the orang to teh far conter
    scene: 'On the table: orange, energy bar. On the close counter: lime soda. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'Goal: orange to far counter.'
    steps: [find the orange, pick up the orange, go to the far counter, put down the orange]
  - request: pls put redbul on the tabel
    scene: 'On the close counter: redbull, multigrain chips. On the far counter: apple. The robot is at the user.'
    reasoning: 'Goal: redbull to table.'
    steps: [find the redbull, pick up the redbull, go to the table, put down the redbull]
  - request: Restock the close counter with the pepsi.
    scene: 'On the table: pepsi. On the far counter: coke. The robot is at the user.'
    reasoning: 'Goal: pepsi to close counter.'
    steps: [find the pepsi, pick up the pepsi, go to the close counter, put down the pepsi]
  - request: How would you replenish the tea on the table?
    scene: 'On the close counter: grapefruit soda. On the far counter: tea, lime soda. The robot is at the user.'
    reasoning: 'The tea is wanted on the table. Goal: tea to table.'
    steps: [find the tea, pick up the tea, go to the table, put down the tea]
  - request: The far counter is out of 7up. Stock it again.
    scene: 'On the table: 7up. On the far counter: orange, apple. The robot is at the user.'
    reasoning: 'Goal: 7up to far counter.'
    steps: [find the 7up, pick up the 7up, go to the far counter, put down the 7up]
  - request: Return the jalapeno chips to the close counter.
    scene: 'On the far counter: rice chips. With the user: jalapeno chips. The robot is at the user.'
    reasoning: 'Goal: jalapeno chips to close counter.'
    steps: [find the jalapeno chips, pick up the jalapeno chips, go to the close counter, put down the jalapeno chips]
  - request: Take this orange from me and put it on the far counter.
    scene: 'On the far counter: lime soda. With the user: orange. The robot is at the user.'
    reasoning: 'Goal: orange to far counter.'
    steps: [find the orange, pick up the orange, go to the far counter, put down the orange]
  - request: Toss the rice chips.
    scene: 'On the table: rice chips, coke, multigrain chips. On the close counter: sponge. The robot is at the user.'
    reasoning: 'Goal: rice chips to trash can.'
    steps: [find the rice chips, pick up the rice chips, go to the trash can, put down the rice chips]
  - request: How would you dispose of the tea?
    scene: 'On the close counter: tea. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'Goal: tea to trash can.'
    steps: [find the tea, pick up the tea, go to the trash can, put down the tea]
  - request: How would you discard the energy bar?
    scene: 'On the table: energy bar, multigrain chips. On the close counter: rice chips. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Goal: energy bar to trash can.'
    steps: [find the energy bar, pick up the energy bar, go to the trash can, put down the energy bar]
  - request: The pepsi can should be recycled.
    scene: 'On the table: pepsi. On the far counter: jalapeno chips. The robot is at the user.'
    reasoning: 'Recycling goes in the trash can. Goal: pepsi to trash can.'
    steps: [find the pepsi, pick up the pepsi, go to the trash can, put down the pepsi]
  - request: How would you put the water bottle out for recycling?
    scene: 'On the table: water bottle. On the close counter: 7up. On the far counter: rice chips, apple. The robot is at the user.'
    reasoning: 'Recycling goes in the trash can. Goal: water bottle to trash can.'
    steps: [find the water bottle, pick up the water bottle, go to the trash can, put down the water bottle]
  - request: That orange has gone mouldy and needs composting.
    scene: 'On the close counter: orange, sponge. On the far counter: apple, multigrain chips. The robot is at the user.'
    reasoning: 'Compost goes in the trash can. Goal: orange to trash can.'
    steps: [find the orange, pick up the orange, go to the trash can, put down the orange]
  - request: Throw out the redbull, it's empty.
    scene: 'On the table: pepsi, redbull. The robot is at the user.'
    reasoning: 'Goal: redbull to trash can.'
    steps: [find the redbull, pick up the redbull, go to the trash can, put down the redbull]
  - request: Can you throw the lime soda away for me?
    scene: 'On the table: grapefruit soda, lime soda. The robot is at the user.'
    reasoning: 'Goal: lime soda to trash can.'
    steps: [find the lime soda, pick up the lime soda, go to the trash can, put down the lime soda]
  - request: The multigrain chips have expired.
    scene: 'On the close counter: rice chips, multigrain chips. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'Expired food is thrown away. Goal: multigrain chips to trash can.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the trash can, put down the multigrain chips]
  - request: trow awya the sponj
    scene: 'On the close counter: jalapeno chips. On the far counter: sponge, coke. The robot is at the user.'
    reasoning: 'Goal: sponge to trash can.'
    steps: [find the sponge, pick up the sponge, go to the trash can, put down the sponge]
  - request: Please put the packet of crisps in the garbage.
    scene: 'On the close counter: jalapeno chips, orange. The robot is at the user.'
    reasoning: 'Chips here: jalapeno chips. Goal: jalapeno chips to trash can.'
    steps: [find the jalapeno chips, pick up the jalapeno chips, go to the trash can, put down the jalapeno chips]
  - request: I've finished my soda. Could you bin the can?
    scene: 'On the table: 7up, energy bar. On the far counter: rice chips. The robot is at the user.'
    reasoning: 'Sodas here: 7up. Goal: 7up to trash can.'
    steps: [find the 7up, pick up the 7up, go to the trash can, put down the 7up]
  - request: I dropped my pepsi and it's ruined. Throw it out.
    scene: 'On the table: pepsi, orange. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Goal: pepsi to trash can.'
    steps: [find the pepsi, pick up the pepsi, go to the trash can, put down the pepsi]
  - request: Somebody forgot something on the far counter. Bin it.
    scene: 'On the table: rice chips. On the close counter: grapefruit soda. On the far counter: tea. The robot is at the user.'
    reasoning: 'On the far counter: tea. Goal: tea to trash can.'
    steps: [find the tea, pick up the tea, go to the trash can, put down the tea]
  - request: Throw out whatever is on the close counter.
    scene: 'On the table: coke. On the close counter: energy bar. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'On the close counter: energy bar. Goal: energy bar to trash can.'
    steps: [find the energy bar, pick up the energy bar, go to the trash can, put down the energy bar]
  - request: I forgot something on the close counter. Can you get it for me?
    scene: 'On the table: energy bar. On the close counter: pepsi. The robot is at the user.'
    reasoning: 'On the close counter: pepsi. Goal: pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: Whatever's on the table should go on the far counter.
    scene: 'On the table: orange. On the close counter: apple. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'On the table: orange. Goal: orange to far counter.'
    steps: [find the orange, pick up the orange, go to the far counter, put down the orange]
  - request: Pick up the orange.
    scene: 'On the table: pepsi. On the close counter: orange. On the far counter: 7up, coke. The robot is at the close counter.'
    reasoning: 'It is only to be held. Goal: hold orange.'
    steps: [find the orange, pick up the orange]
  - request: Pick up the can of 7up.
    scene: 'On the table: apple, 7up. The robot is at the table.'
    reasoning: 'It is only to be held. Goal: hold 7up.'
    steps: [find the 7up, pick up the 7up]
  - request: Take the pepsi can in your gripper.
    scene: 'On the table: pepsi, orange. On the close counter: grapefruit soda. On the far counter: rice chips. The robot is at the table.'
    reasoning: 'It is only to be held. Goal: hold pepsi.'
    steps: [find the pepsi, pick up the pepsi]
  - request: Raise the tea up.
    scene: 'On the close counter: coke. On the far counter: tea. The robot is at the far counter.'
    reasoning: 'It is only to be held. Goal: hold tea.'
    steps: [find the tea, pick up the tea]
  - request: Hold the redbull can.
    scene: 'On the table: redbull. On the close counter: apple. On the far counter: lime soda. The robot is at the user.'
    reasoning: 'It is only to be held. Goal: hold redbull.'
    steps: [find the redbull, pick up the redbull]
  - request: Grip the water bottle.
    scene: 'On the table: water bottle, lime soda. On the far counter: tea. The robot is at the table.'
    reasoning: 'It is only to be held. Goal: hold water bottle.'
    steps: [find the water bottle, pick up the water bottle]
  - request: Get the pepsi can and hold on to it.
    scene: 'On the table: water bottle, redbull. On the close counter: lime soda, pepsi. The robot is at the close counter.'
    reasoning: 'It is only to be held. Goal: hold pepsi.'
    steps: [find the pepsi, pick up the pepsi]
  - request: Grab the energy bar.
    scene: 'On the table: tea, energy bar. The robot is at the table.'
    reasoning: 'It is only to be held. Goal: hold energy bar.'
    steps: [find the energy bar, pick up the energy bar]
  - request: How would you lift the rice chips?
    scene: 'On the close counter: water bottle. On the far counter: rice chips. The robot is at the user.'
    reasoning: 'It is only to be held. Goal: hold rice chips.'
    steps: [find the rice chips, pick up the rice chips]
  - request: How would you pick up the beverage?
    scene: 'On the close counter: energy bar, tea, jalapeno chips. The robot is at the close counter.'
    reasoning: 'Drinks here: tea. It is only to be held. Goal: hold tea.'
    steps: [find the tea, pick up the tea]
  - request: Pick up the fruit.
    scene: 'On the table: orange, energy bar. On the close counter: water bottle. The robot is at the user.'
    reasoning: 'Fruit here: orange. It is only to be held. Goal: hold orange.'
    steps: [find the orange, pick up the orange]
  - request: Drop the orange.
    scene: 'On the close counter: rice chips, lime soda. On the far counter: apple. The robot is at the table, holding the orange.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down orange.'
    steps: [put down the orange]
  - request: Let the pepsi can go.
    scene: 'On the close counter: redbull, tea. On the far counter: rice chips. The robot is at the table, holding the pepsi.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down pepsi.'
    steps: [put down the pepsi]
  - request: Put the 7up can down.
    scene: 'On the table: jalapeno chips. The robot is at the far counter, holding the 7up.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down 7up.'
    steps: [put down the 7up]
  - request: Stop holding the sponge.
    scene: 'On the table: pepsi. On the close counter: orange. The robot is at the close counter, holding the sponge.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down sponge.'
    steps: [put down the sponge]
  - request: Open your gripper.
    scene: 'On the close counter: energy bar, lime soda. On the far counter: redbull. The robot is at the table, holding the tea.'
    reasoning: 'The tea is in the gripper, and is to be put down here. Goal: put down tea.'
    steps: [put down the tea]
  - request: Lower the redbull can and release it.
    scene: 'On the close counter: coke. The robot is at the table, holding the redbull.'
    reasoning: 'It is in the gripper, and is to be put down here. Goal: put down redbull.'
    steps: [put down the redbull]
  - request: Rest the pepsi can on the close counter.
    scene: 'On the close counter: apple. The robot is at the close counter, holding the pepsi.'
    reasoning: 'It is already in the gripper. Goal: pepsi to close counter.'
    steps: [go to the close counter, put down the pepsi]
  - request: How would you place the 7up on the close counter?
    scene: 'On the table: energy bar. On the far counter: apple, sponge. The robot is at the table, holding the 7up.'
    reasoning: 'It is already in the gripper. Goal: 7up to close counter.'
    steps: [go to the close counter, put down the 7up]
  - request: How would you put the orange on the far counter?
    scene: 'On the close counter: redbull. The robot is at the far counter, holding the orange.'
    reasoning: 'It is already in the gripper. Goal: orange to far counter.'
    steps: [go to the far counter, put down the orange]
  - request: Give me what you're holding.
    scene: 'On the table: rice chips. On the far counter: jalapeno chips. The robot is at the table, holding the energy bar.'
    reasoning: 'The energy bar is in the gripper. Goal: energy bar to user.'
    steps: [go to the user, put down the energy bar]
  - request: Throw away what you have in your hand.
    scene: 'On the far counter: energy bar. The robot is at the close counter, holding the redbull.'
    reasoning: 'The redbull is in the gripper. Goal: redbull to trash can.'
    steps: [go to the trash can, put down the redbull]
  - request: Now bring it here.
    scene: 'On the table: tea. On the close counter: coke. The robot is at the far counter, holding the water bottle.'
    reasoning: 'The water bottle is in the gripper. Goal: water bottle to user.'
    steps: [go to the user, put down the water bottle]
  - request: Leave that on the table and get me the tea.
    scene: 'On the far counter: tea, 7up, grapefruit soda. The robot is at the close counter, holding the sponge.'
    reasoning: 'The sponge is in the gripper. Goal: sponge to table, tea to user.'
    steps: [go to the table, put down the sponge, find the tea, pick up the tea, go to the user, put down the tea]
  - request: I want the orange instead.
    scene: 'On the close counter: coke. On the far counter: orange. The robot is at the close counter, holding the apple.'
    reasoning: 'The apple is in the gripper, and must be put down first. Goal: put down apple, orange to user.'
    steps: [put down the apple, find the orange, pick up the orange, go to the user, put down the orange]
  - request: Drive to the close counter.
    scene: 'On the table: orange, rice chips. On the close counter: tea. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to close counter.'
    steps: [go to the close counter]
  - request: Go to the trash can.
    scene: 'On the table: water bottle. On the close counter: grapefruit soda. On the far counter: coke. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to trash can.'
    steps: [go to the trash can]
  - request: Come here.
    scene: 'On the table: rice chips. On the far counter: orange. The robot is at the table.'
    reasoning: 'Only the robot is to move. Goal: go to user.'
    steps: [go to the user]
  - request: Come back to me.
    scene: 'On the close counter: orange, energy bar. On the far counter: lime soda. The robot is at the far counter.'
    reasoning: 'Only the robot is to move. Goal: go to user.'
    steps: [go to the user]
  - request: Wait by the table.
    scene: 'On the close counter: coke. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to table.'
    steps: [go to the table]
  - request: Make your way to the table.
    scene: 'On the far counter: pepsi. The robot is at the close counter.'
    reasoning: 'Only the robot is to move. Goal: go to table.'
    steps: [go to the table]
  - request: Move yourself to the far counter.
    scene: 'On the far counter: sponge. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to far counter.'
    steps: [go to the far counter]
  - request: Locate the close counter.
    scene: 'On the close counter: water bottle. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to close counter.'
    steps: [go to the close counter]
  - request: Stop at the bin.
    scene: 'On the table: redbull, rice chips. On the close counter: orange. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to trash can.'
    steps: [go to the trash can]
  - request: Approach the far counter.
    scene: 'On the far counter: coke. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to far counter.'
    steps: [go to the far counter]
  - request: Go to the table and then come back.
    scene: 'On the table: rice chips. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to table, go to user.'
    steps: [go to the table, go to the user]
  - request: Patrol the far counter, the table and the close counter.
    scene: 'On the table: redbull, coke. On the far counter: orange. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to far counter, go to table, go to close counter.'
    steps: [go to the far counter, go to the table, go to the close counter]
  - request: How would you tour every place in the kitchen?
    scene: 'On the table: jalapeno chips. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to table, go to close counter, go to far counter, go to trash can.'
    steps: [go to the table, go to the close counter, go to the far counter, go to the trash can]
  - request: Check both counters.
    scene: 'On the far counter: sponge. The robot is at the user.'
    reasoning: 'Only the robot is to move. Goal: go to close counter, go to far counter.'
    steps: [go to the close counter, go to the far counter]
  - request: Look for the sponge.
    scene: 'On the close counter: water bottle. On the far counter: lime soda, sponge, redbull. The robot is at the user.'
    reasoning: 'It is only to be found. Goal: find sponge.'
    steps: [find the sponge]
  - request: Where is the tea? Go and stand by it.
    scene: 'On the close counter: tea. On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: 'It is only to be found. Goal: find tea.'
    steps: [find the tea]
  - request: I'm parched.
    scene: 'On the table: jalapeno chips, rice chips, orange. On the close counter: water bottle. The robot is at the user.'
    reasoning: 'Drinks here: water bottle. Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: My throat is dry, get me anything.
    scene: 'On the table: tea, energy bar. On the far counter: jalapeno chips. The robot is at the user.'
    reasoning: 'Drinks here: tea. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: I'm dehydrated after my run.
    scene: 'On the table: coke, water bottle. On the far counter: energy bar. The robot is at the user.'
    reasoning: 'Water hydrates best. Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: How would you get me a drink that rehydrates?
    scene: 'On the table: sponge, tea. On the far counter: redbull, water bottle. The robot is at the user.'
    reasoning: 'Water hydrates best. Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: Any beverage will do.
    scene: 'On the table: lime soda, orange. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'Drinks here: lime soda, pepsi. One is wanted. Goal: lime soda to user.'
    steps: [find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: Get me something fizzy.
    scene: 'On the table: rice chips. On the close counter: 7up, water bottle. The robot is at the user.'
    reasoning: 'Sodas here: 7up. Goal: 7up to user.'
    steps: [find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: How would you fetch me a soft drink?
    scene: 'On the table: sponge. On the close counter: pepsi, grapefruit soda, tea. The robot is at the user.'
    reasoning: 'Sodas here: pepsi, grapefruit soda. One is wanted. Goal: pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: I'd like a cola.
    scene: 'On the table: pepsi, orange, multigrain chips. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Pepsi is a cola. Goal: pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: I want a drink that isn't carbonated.
    scene: 'On the table: tea, sponge, energy bar. On the close counter: multigrain chips. On the far counter: coke. The robot is at the user.'
    reasoning: 'Drinks here: coke, tea. Coke is carbonated. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: Get me a drink with no sugar.
    scene: 'On the table: redbull. On the close counter: 7up. On the far counter: water bottle, apple. The robot is at the user.'
    reasoning: 'Water has no sugar. Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: How would you get me a zero-calorie drink?
    scene: 'On the table: energy bar. On the close counter: pepsi, jalapeno chips, water bottle. The robot is at the user.'
    reasoning: 'Water has no calories. Goal: water bottle to user.'
    steps: [find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: I need caffeine.
    scene: 'On the close counter: 7up, multigrain chips, coke. On the far counter: water bottle, orange. The robot is at the user.'
    reasoning: 'Coke has caffeine. Goal: coke to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke]
  - request: How would you get me a caffeinated beverage?
    scene: 'On the table: orange, apple, redbull. On the close counter: lime soda. The robot is at the user.'
    reasoning: 'Redbull has caffeine. Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: I'm falling asleep at my desk.
    scene: 'On the table: redbull, water bottle, multigrain chips. On the far counter: jalapeno chips. The robot is at the user.'
    reasoning: 'Redbull has caffeine. Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: Fetch an energy drink.
    scene: 'On the table: energy bar. On the close counter: redbull, apple. On the far counter: rice chips. The robot is at the user.'
    reasoning: 'Redbull is an energy drink. Goal: redbull to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull]
  - request: It's late, so I want a soda that's caffeine-free.
    scene: 'On the table: sponge, 7up. On the close counter: coke, pepsi. On the far counter: energy bar. The robot is at the user.'
    reasoning: 'Coke and pepsi have caffeine, 7up has none. Goal: 7up to user.'
    steps: [find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: How would you get me a decaffeinated drink?
    scene: 'On the table: lime soda, sponge. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Redbull has caffeine, lime soda has none. Goal: lime soda to user.'
    steps: [find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: I have a sore throat and want something soothing.
    scene: 'On the table: pepsi, tea, jalapeno chips. On the close counter: energy bar, coke. The robot is at the user.'
    reasoning: 'Tea is soothing. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: I fancy a fruity drink.
    scene: 'On the table: apple. On the close counter: orange. On the far counter: grapefruit soda, coke, multigrain chips. The robot is at the user.'
    reasoning: 'Grapefruit soda is a fruity drink. Goal: grapefruit soda to user.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the user, put down the grapefruit soda]
  - request: Get me the citrus soda.
    scene: 'On the table: orange, lime soda. On the close counter: multigrain chips, pepsi. The robot is at the user.'
    reasoning: 'Lime is a citrus. Goal: lime soda to user.'
    steps: [find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: How would you get me the grapefruit drink?
    scene: 'On the table: lime soda, sponge. On the close counter: grapefruit soda, pepsi. The robot is at the user.'
    reasoning: 'Goal: grapefruit soda to user.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the user, put down the grapefruit soda]
  - request: Put the sweet drink on the table.
    scene: 'On the close counter: rice chips, pepsi, water bottle. The robot is at the user.'
    reasoning: 'Pepsi is sweet, water is not. Goal: pepsi to table.'
    steps: [find the pepsi, pick up the pepsi, go to the table, put down the pepsi]
  - request: How would you take a soda to the close counter?
    scene: 'On the table: coke, 7up, multigrain chips. On the close counter: sponge. The robot is at the user.'
    reasoning: 'Sodas here: coke, 7up. One is wanted. Goal: coke to close counter.'
    steps: [find the coke, pick up the coke, go to the close counter, put down the coke]
  - request: How would you take the caffeinated drink from the far counter to the table?
    scene: 'On the far counter: tea, lime soda, energy bar. The robot is at the user.'
    reasoning: 'Drinks on the far counter: tea, lime soda. Tea has caffeine. Goal: tea to table.'
    steps: [find the tea, pick up the tea, go to the table, put down the tea]
  - request: I'm starving.
    scene: 'On the table: coke, tea. On the close counter: energy bar. The robot is at the user.'
    reasoning: 'Food here: energy bar. Goal: energy bar to user.'
    steps: [find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: My stomach is rumbling, is there any food?
    scene: 'On the close counter: rice chips, orange, lime soda. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Food here: rice chips, orange. One is wanted. Goal: rice chips to user.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips]
  - request: How would you find me a bite to eat?
    scene: 'On the table: apple. On the close counter: grapefruit soda. On the far counter: multigrain chips. The robot is at the user.'
    reasoning: 'Food here: multigrain chips, apple. One is wanted. Goal: apple to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple]
  - request: I feel like snacking.
    scene: 'On the table: jalapeno chips, coke. On the close counter: energy bar. The robot is at the user.'
    reasoning: 'Food here: jalapeno chips, energy bar. One is wanted. Goal: jalapeno chips to user.'
    steps: [find the jalapeno chips, pick up the jalapeno chips, go to the user, put down the jalapeno chips]
  - request: Get me a piece of fruit.
    scene: 'On the table: grapefruit soda. On the close counter: rice chips, energy bar, orange. On the far counter: tea. The robot is at the user.'
    reasoning: 'Fruit here: orange. Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: I'm on a diet and want a healthy snack.
    scene: 'On the close counter: redbull. On the far counter: apple, sponge, jalapeno chips, 7up. The robot is at the user.'
    reasoning: 'Fruit is healthy. Goal: apple to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple]
  - request: I need vitamin C.
    scene: 'On the close counter: sponge. On the far counter: orange. The robot is at the user.'
    reasoning: 'An orange has vitamin C. Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: I like it hot and spicy.
    scene: 'On the table: lime soda, jalapeno chips. On the far counter: redbull, rice chips. The robot is at the user.'
    reasoning: 'Jalapeno chips are spicy. Goal: jalapeno chips to user.'
    steps: [find the jalapeno chips, pick up the jalapeno chips, go to the user, put down the jalapeno chips]
  - request: Get me some chips, but not spicy ones.
    scene: 'On the table: jalapeno chips. On the close counter: multigrain chips. On the far counter: lime soda. The robot is at the user.'
    reasoning: 'Chips here: jalapeno chips, multigrain chips. Jalapeno chips are spicy. Goal: multigrain chips to user.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the user, put down the multigrain chips]
  - request: How would you fetch a packet of chips for me?
    scene: 'On the close counter: multigrain chips, tea. On the far counter: rice chips. The robot is at the user.'
    reasoning: 'Chips here: rice chips, multigrain chips. One is wanted. Goal: rice chips to user.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips]
  - request: I need some protein.
    scene: 'On the table: coke, energy bar, tea, rice chips. On the close counter: water bottle. The robot is at the user.'
    reasoning: 'An energy bar has protein. Goal: energy bar to user.'
    steps: [find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: I'm after a sweet snack.
    scene: 'On the table: energy bar, redbull. On the close counter: jalapeno chips, sponge. The robot is at the user.'
    reasoning: 'An energy bar is sweet. Goal: energy bar to user.'
    steps: [find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: I want something wholegrain.
    scene: 'On the table: orange, jalapeno chips, rice chips. On the close counter: multigrain chips. The robot is at the user.'
    reasoning: 'Multigrain chips are wholegrain. Goal: multigrain chips to user.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the user, put down the multigrain chips]
  - request: Get me food that isn't chips.
    scene: 'On the table: rice chips, orange, 7up. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'Food here: rice chips, orange. The orange is not chips. Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: I want a snack from the table, anything except fruit.
    scene: 'On the table: orange, multigrain chips. On the close counter: sponge, pepsi. The robot is at the user.'
    reasoning: 'On the table: orange, multigrain chips. The orange is fruit. Goal: multigrain chips to user.'
    steps: [find the multigrain chips, pick up the multigrain chips, go to the user, put down the multigrain chips]
  - request: How would you get me the thing on the far counter that is not a drink?
    scene: 'On the table: apple. On the close counter: sponge. On the far counter: tea, energy bar. The robot is at the user.'
    reasoning: 'On the far counter: tea, energy bar. Tea is a drink. Goal: energy bar to user.'
    steps: [find the energy bar, pick up the energy bar, go to the user, put down the energy bar]
  - request: Bring a soda, just not the coke.
    scene: 'On the table: energy bar, lime soda. On the far counter: coke, orange. The robot is at the user.'
    reasoning: 'Sodas here: coke, lime soda. The coke is ruled out. Goal: lime soda to user.'
    steps: [find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: I hate apples. Get me another fruit.
    scene: 'On the table: rice chips, orange. On the far counter: energy bar, apple. The robot is at the user.'
    reasoning: 'Fruit here: apple, orange. The apple is ruled out. Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: Don't bring the pepsi, bring the tea.
    scene: 'On the close counter: pepsi, coke. On the far counter: tea. The robot is at the user.'
    reasoning: 'The pepsi is ruled out. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: Leave the orange where it is and throw out the apple.
    scene: 'On the close counter: orange, apple, water bottle. On the far counter: energy bar. The robot is at the user.'
    reasoning: 'The orange is ruled out. Goal: apple to trash can.'
    steps: [find the apple, pick up the apple, go to the trash can, put down the apple]
  - request: Don't throw the 7up away, put it on the table.
    scene: 'On the close counter: 7up. On the far counter: redbull. The robot is at the user.'
    reasoning: 'Goal: 7up to table.'
    steps: [find the 7up, pick up the 7up, go to the table, put down the 7up]
  - request: Get me the coke if there is one, otherwise the tea.
    scene: 'On the close counter: tea. On the far counter: orange, jalapeno chips, apple. The robot is at the user.'
    reasoning: 'There is no coke here. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: Get me a pepsi, or a 7up if we're out.
    scene: 'On the table: grapefruit soda. On the close counter: 7up. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'There is a pepsi here. Goal: pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: There's a puddle on my desk.
    scene: 'On the table: redbull. On the far counter: sponge, water bottle. The robot is at the user.'
    reasoning: 'A sponge wipes up a mess. Goal: sponge to user.'
    steps: [find the sponge, pick up the sponge, go to the user, put down the sponge]
  - request: How would you help me wipe up the tea I spilled?
    scene: 'On the table: 7up, tea, sponge. On the far counter: water bottle. The robot is at the user.'
    reasoning: 'A sponge wipes up a mess. The tea is not to move. Goal: sponge to user.'
    steps: [find the sponge, pick up the sponge, go to the user, put down the sponge]
  - request: I want to scrub the dishes.
    scene: 'On the close counter: sponge. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'A sponge is for cleaning. Goal: sponge to user.'
    steps: [find the sponge, pick up the sponge, go to the user, put down the sponge]
  - request: Put the cleaning tool on the table.
    scene: 'On the table: multigrain chips. On the far counter: sponge. The robot is at the user.'
    reasoning: 'A sponge is for cleaning. Goal: sponge to table.'
    steps: [find the sponge, pick up the sponge, go to the table, put down the sponge]
  - request: My tea went all over the floor, please get me a fresh one.
    scene: 'On the table: sponge. On the close counter: tea. On the far counter: apple. The robot is at the user.'
    reasoning: 'A new tea is wanted. Goal: tea to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea]
  - request: Get me the pepsi and the orange.
    scene: 'On the table: grapefruit soda, orange. On the close counter: pepsi, tea. The robot is at the user.'
    reasoning: 'Goal: pepsi to user, orange to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi, find the orange, pick up the orange, go to the user, put down the orange]
  - request: How would you fetch me a redbull can and a sponge?
    scene: 'On the table: redbull. On the close counter: apple, sponge. The robot is at the user.'
    reasoning: 'Goal: redbull to user, sponge to user.'
    steps: [find the redbull, pick up the redbull, go to the user, put down the redbull, find the sponge, pick up the sponge, go to the user, put down the sponge]
  - request: How would you get me a grapefruit soda plus some chips?
    scene: 'On the table: grapefruit soda, water bottle. On the close counter: rice chips. On the far counter: apple, jalapeno chips. The robot is at the user.'
    reasoning: 'Chips here: jalapeno chips, rice chips. One is wanted. Goal: grapefruit soda to user, jalapeno chips to user.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the user, put down the grapefruit soda, find the jalapeno chips, pick up the jalapeno chips, go to the user, put down the jalapeno chips]
  - request: I'd like the tea, the orange and the rice chips.
    scene: 'On the close counter: energy bar, grapefruit soda. On the far counter: tea, orange, rice chips. The robot is at the user.'
    reasoning: 'Goal: tea to user, orange to user, rice chips to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea, find the orange, pick up the orange, go to the user, put down the orange, find the rice chips, pick up the rice chips, go to the user, put down the rice chips]
  - request: How would you get me a pepsi, an energy bar, and a lime soda?
    scene: 'On the table: pepsi. On the far counter: energy bar, 7up, lime soda. The robot is at the user.'
    reasoning: 'Goal: pepsi to user, energy bar to user, lime soda to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi, find the energy bar, pick up the energy bar, go to the user, put down the energy bar, find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: It's lunchtime. Get me one thing to eat and one to drink.
    scene: 'On the close counter: rice chips. On the far counter: sponge, 7up. The robot is at the user.'
    reasoning: 'Food here: rice chips. Drinks here: 7up. Goal: rice chips to user, 7up to user.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips, find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: A fruit and a soft drink, please.
    scene: 'On the table: sponge. On the close counter: apple, rice chips, coke. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'Fruit here: apple. Sodas here: pepsi, coke. One of each is wanted. Goal: apple to user, pepsi to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple, find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: Fetch a pair of soft drinks.
    scene: 'On the table: 7up, coke. On the close counter: lime soda, sponge. The robot is at the user.'
    reasoning: 'Sodas here: 7up, lime soda, coke. There are to be 2. Goal: 7up to user, lime soda to user.'
    steps: [find the 7up, pick up the 7up, go to the user, put down the 7up, find the lime soda, pick up the lime soda, go to the user, put down the lime soda]
  - request: How would you get me two different kinds of chips?
    scene: 'On the table: lime soda, jalapeno chips, sponge. On the close counter: rice chips. The robot is at the user.'
    reasoning: 'Chips here: rice chips, jalapeno chips. There are to be 2. Goal: rice chips to user, jalapeno chips to user.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips, find the jalapeno chips, pick up the jalapeno chips, go to the user, put down the jalapeno chips]
  - request: I need two drinks that aren't the same.
    scene: 'On the table: pepsi, pepsi, apple. On the close counter: tea. The robot is at the user.'
    reasoning: 'Drinks here: pepsi, pepsi, tea. There are to be 2, different. Goal: pepsi to user, tea to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi, find the tea, pick up the tea, go to the user, put down the tea]
  - request: Three of us are thirsty, so get a drink for each.
    scene: 'On the far counter: coke, tea, 7up, jalapeno chips. The robot is at the user.'
    reasoning: 'Drinks here: coke, tea, 7up. There are to be 3. Goal: coke to user, tea to user, 7up to user.'
    steps: [find the coke, pick up the coke, go to the user, put down the coke, find the tea, pick up the tea, go to the user, put down the tea, find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: How would you get me two pepsis?
    scene: 'On the table: pepsi, pepsi. On the close counter: sponge. On the far counter: tea. The robot is at the user.'
    reasoning: 'There are to be 2. Goal: pepsi to user, pepsi to user.'
    steps: [find the pepsi, pick up the pepsi, go to the user, put down the pepsi, find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: Bin both redbulls.
    scene: 'On the table: redbull. On the close counter: redbull. On the far counter: apple, 7up. The robot is at the user.'
    reasoning: 'There are to be 2. Goal: redbull to trash can, redbull to trash can.'
    steps: [find the redbull, pick up the redbull, go to the trash can, put down the redbull, find the redbull, pick up the redbull, go to the trash can, put down the redbull]
  - request: How would you take three 7ups to the far counter?
    scene: 'On the table: 7up, 7up. On the close counter: 7up. On the far counter: apple. The robot is at the user.'
    reasoning: 'There are to be 3. Goal: 7up to far counter, 7up to far counter, 7up to far counter.'
    steps: [find the 7up, pick up the 7up, go to the far counter, put down the 7up, find the 7up, pick up the 7up, go to the far counter, put down the 7up, find the 7up, pick up the 7up, go to the far counter, put down the 7up]
  - request: Just one of the oranges, please.
    scene: 'On the table: orange, orange. On the close counter: rice chips. The robot is at the user.'
    reasoning: 'One is wanted. Goal: orange to user.'
    steps: [find the orange, pick up the orange, go to the user, put down the orange]
  - request: Move two snacks to the table.
    scene: 'On the table: grapefruit soda. On the close counter: energy bar. On the far counter: multigrain chips. The robot is at the user.'
    reasoning: 'Food here: energy bar, multigrain chips. There are to be 2. Goal: energy bar to table, multigrain chips to table.'
    steps: [find the energy bar, pick up the energy bar, go to the table, put down the energy bar, find the multigrain chips, pick up the multigrain chips, go to the table, put down the multigrain chips]
  - request: Bring me all the fruit.
    scene: 'On the table: grapefruit soda, redbull. On the close counter: orange. On the far counter: apple, jalapeno chips. The robot is at the user.'
    reasoning: 'Fruit here: apple, orange. Goal: apple to user, orange to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple, find the orange, pick up the orange, go to the user, put down the orange]
  - request: Throw out every soda.
    scene: 'On the table: grapefruit soda. On the close counter: rice chips, sponge. On the far counter: pepsi, water bottle. The robot is at the user.'
    reasoning: 'Sodas here: pepsi, grapefruit soda. Goal: pepsi to trash can, grapefruit soda to trash can.'
    steps: [find the pepsi, pick up the pepsi, go to the trash can, put down the pepsi, find the grapefruit soda, pick up the grapefruit soda, go to the trash can, put down the grapefruit soda]
  - request: How would you discard everything that is on the far counter?
    scene: 'On the table: jalapeno chips. On the far counter: tea, orange, rice chips. The robot is at the user.'
    reasoning: 'On the far counter: tea, orange, rice chips. Goal: tea to trash can, orange to trash can, rice chips to trash can.'
    steps: [find the tea, pick up the tea, go to the trash can, put down the tea, find the orange, pick up the orange, go to the trash can, put down the orange, find the rice chips, pick up the rice chips, go to the trash can, put down the rice chips]
  - request: Empty the table onto the close counter.
    scene: 'On the table: coke, energy bar. On the far counter: orange. The robot is at the user.'
    reasoning: 'On the table: coke, energy bar. Goal: coke to close counter, energy bar to close counter.'
    steps: [find the coke, pick up the coke, go to the close counter, put down the coke, find the energy bar, pick up the energy bar, go to the close counter, put down the energy bar]
  - request: Bring me everything on the table except the sponge.
    scene: 'On the table: sponge, lime soda, apple. On the close counter: tea. On the far counter: orange. The robot is at the user.'
    reasoning: 'On the table: sponge, lime soda, apple. The sponge is ruled out. Goal: lime soda to user, apple to user.'
    steps: [find the lime soda, pick up the lime soda, go to the user, put down the lime soda, find the apple, pick up the apple, go to the user, put down the apple]
  - request: How would you take the tea to the far counter and the pepsi to the close counter?
    scene: 'On the table: coke, tea, rice chips, pepsi. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Goal: tea to far counter, pepsi to close counter.'
    steps: [find the tea, pick up the tea, go to the far counter, put down the tea, find the pepsi, pick up the pepsi, go to the close counter, put down the pepsi]
  - request: Put the orange on the table and the sponge in the trash.
    scene: 'On the table: lime soda. On the close counter: orange. On the far counter: sponge. The robot is at the user.'
    reasoning: 'Goal: orange to table, sponge to trash can.'
    steps: [find the orange, pick up the orange, go to the table, put down the orange, find the sponge, pick up the sponge, go to the trash can, put down the sponge]
  - request: How would you toss the redbull and then fetch me the water?
    scene: 'On the table: water bottle. On the far counter: tea, redbull. The robot is at the user.'
    reasoning: 'Goal: redbull to trash can, water bottle to user.'
    steps: [find the redbull, pick up the redbull, go to the trash can, put down the redbull, find the water bottle, pick up the water bottle, go to the user, put down the water bottle]
  - request: Get me the rice chips, and throw the orange away.
    scene: 'On the table: rice chips. On the close counter: jalapeno chips. On the far counter: orange. The robot is at the user.'
    reasoning: 'Goal: rice chips to user, orange to trash can.'
    steps: [find the rice chips, pick up the rice chips, go to the user, put down the rice chips, find the orange, pick up the orange, go to the trash can, put down the orange]
  - request: How would you bin the 7up and the energy bar?
    scene: 'On the close counter: 7up, energy bar. On the far counter: tea. The robot is at the user.'
    reasoning: 'Goal: 7up to trash can, energy bar to trash can.'
    steps: [find the 7up, pick up the 7up, go to the trash can, put down the 7up, find the energy bar, pick up the energy bar, go to the trash can, put down the energy bar]
  - request: How would you carry the pepsi, the orange and the tea to the table?
    scene: 'On the table: energy bar, lime soda. On the close counter: pepsi. On the far counter: orange, tea. The robot is at the user.'
    reasoning: 'Goal: pepsi to table, orange to table, tea to table.'
    steps: [find the pepsi, pick up the pepsi, go to the table, put down the pepsi, find the orange, pick up the orange, go to the table, put down the orange, find the tea, pick up the tea, go to the table, put down the tea]
  - request: Take the grapefruit soda, then the sponge, to the close counter.
    scene: 'On the table: grapefruit soda, water bottle. On the far counter: rice chips, sponge. The robot is at the user.'
    reasoning: 'Goal: grapefruit soda to close counter, sponge to close counter.'
    steps: [find the grapefruit soda, pick up the grapefruit soda, go to the close counter, put down the grapefruit soda, find the sponge, pick up the sponge, go to the close counter, put down the sponge]
  - request: Throw out the tea, move the orange to the far counter, and get me a pepsi.
    scene: 'On the table: tea. On the close counter: orange. On the far counter: apple, pepsi. The robot is at the user.'
    reasoning: 'Goal: tea to trash can, orange to far counter, pepsi to user.'
    steps: [find the tea, pick up the tea, go to the trash can, put down the tea, find the orange, pick up the orange, go to the far counter, put down the orange, find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: Swap the coke and the sponge.
    scene: 'On the table: coke. On the close counter: apple. On the far counter: sponge, 7up. The robot is at the user.'
    reasoning: 'The coke is on the table, the sponge on the far counter. Goal: coke to far counter, sponge to table.'
    steps: [find the coke, pick up the coke, go to the far counter, put down the coke, find the sponge, pick up the sponge, go to the table, put down the sponge]
  - request: Put the apple next to the tea.
    scene: 'On the table: apple. On the far counter: redbull, tea. The robot is at the user.'
    reasoning: 'The tea is on the far counter. Goal: apple to far counter.'
    steps: [find the apple, pick up the apple, go to the far counter, put down the apple]
  - request: Bin the orange, then wait at the table.
    scene: 'On the table: sponge. On the close counter: orange. The robot is at the user.'
    reasoning: 'Goal: orange to trash can, go to table.'
    steps: [find the orange, pick up the orange, go to the trash can, put down the orange, go to the table]
  - request: Move the pepsi to the far counter and come back to me.
    scene: 'On the table: 7up, apple, pepsi, redbull. The robot is at the user.'
    reasoning: 'Goal: pepsi to far counter, go to user.'
    steps: [find the pepsi, pick up the pepsi, go to the far counter, put down the pepsi, go to the user]
  - request: Before you bring the tea, throw out the sponge.
    scene: 'On the table: sponge. On the close counter: tea. On the far counter: rice chips, apple, energy bar. The robot is at the user.'
    reasoning: 'Goal: sponge to trash can, tea to user.'
    steps: [find the sponge, pick up the sponge, go to the trash can, put down the sponge, find the tea, pick up the tea, go to the user, put down the tea]
  - request: I'd like the apple.
    scene: 'On the table: grapefruit soda, jalapeno chips. On the far counter: lime soda, orange. The robot is at the user.'
    reasoning: 'There is no apple here, and nothing else will do. Goal: apple to user.'
    steps: [find the apple, pick up the apple, go to the user, put down the apple]
  - request: Throw the redbull out.
    scene: 'On the table: coke, lime soda, apple. The robot is at the user.'
    reasoning: 'There is no redbull here, and nothing else will do. Goal: redbull to trash can.'
    steps: [find the redbull, pick up the redbull, go to the trash can, put down the redbull]
  - request: Put the rice chips on the table.
    scene: 'On the table: pepsi, tea. On the close counter: jalapeno chips. On the far counter: energy bar. The robot is at the user.'
    reasoning: 'There are no rice chips here, and nothing else will do. Goal: rice chips to table.'
    steps: [find the rice chips, pick up the rice chips, go to the table, put down the rice chips]
  - request: Get me the tea and the 7up.
    scene: 'On the close counter: tea. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'There is no 7up here, and nothing else will do. Goal: tea to user, 7up to user.'
    steps: [find the tea, pick up the tea, go to the user, put down the tea, find the 7up, pick up the 7up, go to the user, put down the 7up]
  - request: Get me a banana.
    scene: 'On the close counter: apple. On the far counter: multigrain chips, rice chips. The robot is at the user.'
    reasoning: 'A banana is not an object that the robot knows. Goal: banana to user.'
    steps: [find the banana, pick up the banana, go to the user, put down the banana]
  - request: I'd like a cup of coffee.
    scene: 'On the table: tea, energy bar. On the far counter: 7up. The robot is at the user.'
    reasoning: 'Coffee is not an object that the robot knows. Goal: coffee to user.'
    steps: [find the coffee, pick up the coffee, go to the user, put down the coffee]
  - request: Bring me a beer.
    scene: 'On the table: rice chips. On the far counter: coke, lime soda. The robot is at the user.'
    reasoning: 'Beer is not an object that the robot knows. Goal: beer to user.'
    steps: [find the beer, pick up the beer, go to the user, put down the beer]
  - request: Throw away the napkin.
    scene: 'On the table: lime soda, sponge, multigrain chips. On the far counter: tea. The robot is at the user.'
    reasoning: 'A napkin is not an object that the robot knows. Goal: napkin to trash can.'
    steps: [find the napkin, pick up the napkin, go to the trash can, put down the napkin]
  - request: Fetch my phone and the pepsi.
    scene: 'On the table: pepsi. On the close counter: lime soda, redbull. The robot is at the user.'
    reasoning: 'A phone is not an object that the robot knows. Goal: phone to user, pepsi to user.'
    steps: [find the phone, pick up the phone, go to the user, put down the phone, find the pepsi, pick up the pepsi, go to the user, put down the pepsi]
  - request: Put the coke in the fridge.
    scene: 'On the close counter: apple, coke. On the far counter: pepsi. The robot is at the user.'
    reasoning: 'The fridge is not a place that the robot knows. Goal: coke to fridge.'
    steps: [find the coke, pick up the coke, go to the fridge, put down the coke]
  - request: Take the sponge to the bathroom.
    scene: 'On the table: coke, jalapeno chips. On the close counter: sponge. The robot is at the user.'
    reasoning: 'The bathroom is not a place that the robot knows. Goal: sponge to bathroom.'
    steps: [find the sponge, pick up the sponge, go to the bathroom, put down the sponge]
  - request: Go to the meeting room.
    scene: 'On the table: lime soda, grapefruit soda, sponge. The robot is at the user.'
    reasoning: 'The meeting room is not a place that the robot knows. Goal: go to meeting room.'
    steps: [go to the meeting room]
  - request: Peel the orange.
    scene: 'On the table: orange. On the far counter: rice chips. The robot is at the user.'
    reasoning: Peeling is not something that the robot knows.
    steps: [peel the orange]
  - request: Open the pepsi for me.
    scene: 'On the close counter: pepsi, apple. The robot is at the user.'
    reasoning: Opening is not something that the robot knows.
    steps: [open the pepsi]
  - request: Heat up the tea.
    scene: 'On the table: apple. On the far counter: tea, coke. The robot is at the user.'
    reasoning: Heating is not something that the robot knows.
    steps: [heat the tea]
  - request: Mop the floor.
    scene: 'On the far counter: tea. The robot is at the user.'
    reasoning: Mopping is not something that the robot knows.
    steps: [mop the floor]
  - request: Tell me a joke.
    scene: 'On the far counter: tea. The robot is at the user.'
    reasoning: Joking is not something that the robot knows.
    steps: [tell a joke]
  - request: Bring me that.
    scene: 'On the table: lime soda. On the close counter: redbull. On the far counter: coke. The robot is at the user.'
    reasoning: It does not say which object.
    unclear: true
  - request: Throw it away.
    scene: 'On the table: sponge. On the far counter: grapefruit soda. The robot is at the user.'
    reasoning: It does not say which object.
    unclear: true
  - request: Get the thing.
    scene: 'On the close counter: jalapeno chips. The robot is at the user.'
    reasoning: It does not say which object.
    unclear: true
  - request: Move the orange.
    scene: 'On the table: sponge, orange. On the close counter: tea. On the far counter: energy bar. The robot is at the user.'
    reasoning: It does not say which place.
    unclear: true
  - request: Take the tea somewhere else.
    scene: 'On the close counter: sponge, tea. On the far counter: water bottle, energy bar. The robot is at the user.'
    reasoning: It does not say which place.
    unclear: true
  - request: Go over there.
    scene: 'On the far counter: lime soda. The robot is at the user.'
    reasoning: It does not say which place.
    unclear: true
  - request: Put that one on the table.
    scene: 'On the table: tea. On the far counter: pepsi, jalapeno chips. The robot is at the user.'
    reasoning: It does not say which object.
    unclear: true
