# Model-written phrases, from which training/tabletop_examples.py composes examples. `a|b` is either.
frames: >-
  Robot, {}.|Hey robot, {}|Hi, can you {}, robot?|OK, could you {}?|{}, thanks.|{}, thank you|Okay, please {}.|Now {}, please.
  |Robot, would you {}?|I need you to {} now.|{} right away|Kindly {}.|{} when you can.|Do me a favour and {}.|Robot: {}|{}, ok?|Next, {}
asides: I'm busy.|I can't get up.|It's been a long day.|We have guests.|Good morning!|Sorry to bother you.|I'm going out.|One more thing.
joins: "{0} and {1}|{0}, then {1}|{0} and then {1}|{0}, {1}|{0}, and also {1}|{0}, and after that {1}|{1} after you {0}|{0} before you {1}"

# A skill's verb, said of something.
verbs:
  open: open {}|open {}|open up {}|slide {} open|pull {} open|get {} open|make sure {} is open|have {} opened
  close: close {}|close {}|shut {}|slide {} shut|push {} closed|get {} closed|make sure {} is closed|close up {}|check that {} is shut
  lock: lock {}|lock {}|lock up {}|secure {}|bolt {}|make sure {} is locked|get {} locked|engage the lock on {}
  unlock: unlock {}|unlock {}|unlatch {}|unbolt {}|release the lock on {}|make sure {} is unlocked|get {} unlocked
gerunds: {open: opening|pulling open, close: closing|shutting, lock: locking|securing, unlock: unlocking|unlatching}
both: both|everything|both of them|the drawer and the window|the window and the drawer|it all
all_but: everything except the {}|everything but the {}|all apart from the {}|everything, but not the {}|all besides the {}
cubes: the cube|the cube|the block|the red cube|the red block|that cube
moves: put {} {}|put {} {}|move {} {}|place {} {}|set {} {}|leave {} {}|make sure {} is {}|pick up {} and put it {}|get {} {}
spots:
  in the drawer: in the drawer|into the drawer|inside the drawer|away in the drawer
  in the middle: in the middle|in the centre|at the center|in the middle of the table|back on the table
  by the window: by the window|near the window|next to the window|beside the window|close to the window
  by the drawer: by the drawer|near the drawer|next to the drawer|beside the drawer|in front of the drawer
stow: put {} away|stow {}|store {}|stash {}|tidy {} away|clear {} off the table
hide: hide {}|conceal {}|put {} out of sight|shut {} in the drawer
lock_away: lock {} away|lock {} in the drawer|keep {} safe under lock|put {} in the drawer and lock it
fetch: take {} out|take {} out of the drawer|get {} out|fetch {} from the drawer|remove {} from the drawer|give me {}|bring {} out
remarks:
  open the window: it's stuffy|it is too hot|the air is stale|it smells bad in here|I need fresh air|it's smoky|I'm sweating|I want a breeze
  close the window: I'm cold|it's freezing|there is a draught|it's noisy outside|it's raining|the wind is too strong|bugs are getting in
  close the drawer: the drawer is sticking out|the drawer is in the way|I might bump into the drawer|the drawer was left open
  open the drawer: I want to see inside the drawer|I wonder what is in the drawer|I need to reach into the drawer
  lock the drawer: nobody may open the drawer|the children keep getting into the drawer
  lock the window: a thief could come through the window|nobody may open the window
helps: help|help me out|do something about it|sort it out|deal with it
prohibitions: "{0}, but don't {1}|{0} and do not {1}|{0}, but never {1}|{0} without {2}|{0}, with no {2}|not {1}, just {0}"
leave_alone: "{}, and leave the {} alone|{}, not the {}|{} and don't touch the {}|{}, leaving the {} as it is"
vague: it|that|this|that one|the thing|one of the two

unknown_things: >-
  phone|book|pen|mug|cup|ball|toy|coin|ring|spoon|fork|knife|hat|glove|shoe|scarf|folder|document|card|ticket|camera|charger|cable|lemon
  |cookie|brush|towel|hammer|tape|ruler|plant|clock|photo|pillow|medicine|necklace|notebook|screwdriver|marble|doll|bowl|magazine|purse
  |blue cube|green cube|yellow block|pink cube|grey block|brown block|blue block|green block
unknown_fixtures: >-
  door|fridge|cupboard|box|blinds|lid|safe|suitcase|microwave|garage|shop|car|browser|account|parcel|tin|bag|vent|roof|barn|freezer|umbrella
  |attic|gym|van|apartment|computer|dishwasher|mailbox|tent
unknown_spots: >-
  on the shelf|on the floor|in the box|on the chair|in the bag|by the lamp|next to the door|outside|on the roof|in the cupboard|on the bed
  |behind the drawer|on top of the window|through the window|in the corner|in the bowl|near the wall|under the drawer
unknown_actions: >-
  clean|paint|wipe|shake|hit|fix|sell|count|draw|sand|cut|burn|lift off|photograph|decorate|inspect|throw|spin|drill|cover|replace|knock on
unknown_chores: >-
  make coffee|sing a song|turn on the light|call my sister|cook dinner|feed the cat|tell a story|water the plants|vacuum the rug|order a taxi
  |fold the laundry|turn off the fan|read the news|wave at me|set an alarm
