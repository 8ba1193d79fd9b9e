# Model-written phrases, from which training/cube_examples.py composes examples. `a|b` is either.
frames: "{}.|{}.|{}|Please {}.|Could you {}?|Robot, {}.|{}, thanks.|Now {}.|Can you {}, please?|Kindly {}."
cubes: the {} cube|the {} cube|the {} block|the {} one|{}|{}
spots: spot {}|spot {}|spot {}|{}|{}|position {}|number {}
verbs: put|put|place|move|set|bring|get|leave|carry|send
onto_spot: on|on|at|to|onto
onto_cube: on|on|on top of|onto|above|over
states: "{0} belongs {1}|{0} goes {1}|{0} has to be {1}|{0} ends up {1}|{0} sits {1}|{0} must go {1}"
openings: >-
  reorder them:|shuffle the cubes around:|take everything apart:|lay them out like this:|set the table so that
  |change things so that|make sure that|swap them about until|turn the order round:|clear the pile:|sort the blocks such that
lists: "{0}, {1} and {2}|{0}, {1}, and {2}|{0}, then {1}, then {2}|{0}; {1}; {2}"
# {0} is the lowest.
towers: >-
  {0} at the bottom, {1} in the middle and {2} on top|{2} on top, {1} in the middle and {0} at the bottom
  |{0} first, {1} second, {2} third|{0}, {1}, {2} from bottom to top|{2}, {1}, {0} from top to bottom
  |{0} as the base, {1} above it and {2} above that|{2} over {1} over {0}|{0} under {1} under {2}
  |{0} below, {1} next and {2} last|{0} at the foot and {2} at the very top|{2} uppermost and {0} on the table
  |{0}, then {1}, then {2}|{1} between {0} below and {2} above
builds: make a stack|make a tower|pile the cubes up|stack the blocks|put up a column|stack them|erect a pile
swaps: swap {0} and {1}|exchange {0} with {1}|switch {0} and {1} around|let {0} and {1} change places
replaces: put {0} where {1} is|move {0} to where {1} stands|have {0} take the place of {1}
unders: "have {1} underneath {0}|make {1} carry {0}|get {1} below {0}"
unknown_colours: green|yellow|purple|black|white|pink|grey
unknown_places: in the box|in the drawer|on the floor|on the shelf|in my hand|on the plate|on spot 14|on spot 20|on spot 0
unknown_actions: throw|paint|weigh|flip|shake|wash|hide|break|push|spin
vague: stack them|move it|put that on the other one|put one on a spot|move a block somewhere else|put it back
