# Model-written phrases, from which training/kitchen_examples.py composes examples. `a|b` is either.
frames: >-
  Robot, {}.|Hey robot, {}|Hi, can you {}, robot?|OK, could you {}?|{}, thanks.|{}, thank you|Okay, please {}.|Now {}, please.
  |How would you {}, robot?|So how would you {}?|Robot, would you {}?|I need you to {} now.|{} right away|Kindly {}.
  |{} when you can.|Do me a favour and {}.|Robot: {}|{}, ok?|Next, {}|Go ahead and {}.|If possible, {} for me.
joins: "{} and {}|{}, then {}|{} and then {}|{}, and also {}|{}, and after that {}"
asides: >-
  I'm busy.|I can't get up.|It's been a long day.|We have guests.|I'm in a meeting.|Good morning!|Sorry to bother you.
  |I just got in.|I was exercising earlier.|There is no hurry.|One more thing.|I have a deadline tonight.
mentions: >-
  Leave the {} alone.|Don't touch the {}.|I already had the {}.|Never mind the {}.|The {} can stay.|I knocked the {} over.
  |I spilled the {} earlier.|Keep the {}.|I don't want the {}.
cravings: "I like {}.|I saw {} earlier.|I really want {}.|I'm thinking of {}.|There is {} somewhere.|I dropped {}."
pronouns: it|one|that|another|a new one|a fresh one|the can|some

places:
  table: table|table|dining table
  close counter: close counter|close counter|near counter|nearest counter|closer counter
  far counter: far counter|far counter|distant counter|farther counter|other counter
  trash can: trash can|trash|bin|garbage|garbage can|waste basket
names:
  7up: 7up|7up|7up can|can of 7up|seven up|7-up|lemon soda
  apple: apple|apple|red apple
  coke: coke|coke can|can of coke|coca cola
  energy bar: energy bar|energy bar|granola bar|protein bar|snack bar
  grapefruit soda: grapefruit soda|grapefruit soda|grapefruit drink|grapefruit can
  jalapeno chips: jalapeno chips|jalapeno chips|bag of jalapeno chips|jalapeno crisps
  lime soda: lime soda|lime soda|lime drink|lime can
  multigrain chips: multigrain chips|multigrain chips|bag of multigrain chips|multi-grain chips
  orange: orange
  pepsi: pepsi|pepsi can|can of pepsi
  redbull: redbull|redbull can|red bull|can of redbull
  rice chips: rice chips|rice chips|bag of rice chips|rice crisps
  sponge: sponge
  tea: tea|tea|bottle of tea|iced tea
  water bottle: water bottle|water bottle|water|bottle of water|bottled water

# Objects of a kind: nouns for one, other descriptions of one, and remarks that ask for one.
kinds:
  - is: [7up, coke, grapefruit soda, lime soda, pepsi]
    nouns: soda|soft drink|can of soda|fizzy drink|pop|carbonated beverage
    like: something fizzy|something carbonated|something sparkling
  - is: [7up, coke, grapefruit soda, lime soda, pepsi, redbull, tea, water bottle]
    nouns: drink|beverage|refreshment|cold drink
    like: something to drink|something refreshing|something to sip|anything to drink
    needs: I'm thirsty|I am so thirsty|my mouth is dry|I need a drink
  - is: [apple, orange, energy bar, jalapeno chips, multigrain chips, rice chips]
    nouns: snack|snack|food item|treat
    like: something to eat|some food|something to munch on|anything edible|a bite
    needs: I'm hungry|I am famished|I skipped lunch|I need to eat
  - is: [apple, orange]
    nouns: fruit|piece of fruit|fresh fruit|healthy snack
    like: something healthy to eat|some produce|something with vitamins|something juicy to eat
    needs: I love fruit|I should eat more fruits
  - is: [jalapeno chips, multigrain chips, rice chips]
    nouns: bag of chips|packet of chips|salty snack|savoury snack
    like: some chips|the chips|something salty|something crispy|something crunchy|junk food
  - is: [7up, coke, grapefruit soda, lime soda, pepsi, redbull]
    nouns: sugary drink|sweet drink|can|canned drink
    like: something sweet to drink|a drink with sugar
  - is: [coke, pepsi, redbull, tea]
    nouns: caffeinated drink|drink with caffeine
    like: something with caffeine|something caffeinated|something to wake me up|some caffeine
    needs: I'm sleepy|I am exhausted|I can't stay awake
  - is: [7up, grapefruit soda, lime soda, water bottle]
    nouns: drink without caffeine|caffeine-free drink|decaf drink|non-caffeinated beverage|drink with no caffeine
    like: something without caffeine to drink|a drink that has no caffeine
  - {is: [7up, grapefruit soda, lime soda], nouns: citrus soda|soda without caffeine|fruity soda|non-caffeinated soda|fruit drink}
  - {is: [coke, pepsi], nouns: cola|caffeinated soda|dark soda}
  - is: [tea, water bottle]
    nouns: healthy drink|non-carbonated drink|drink without sugar|unsweetened drink|low calorie drink|bottle
    like: something that hydrates|a hydrating drink|a drink with no calories
    needs: I'm dehydrated
  - {is: [redbull], nouns: energy drink}
  - {is: [redbull, energy bar], nouns: source of energy, like: something to give me energy|something energizing}
  - {is: [jalapeno chips], nouns: spicy snack|hot snack, like: something spicy|the spicy chips|something peppery}
  - {is: [energy bar], nouns: protein snack|bar, like: something with protein}
  - {is: [orange], nouns: citrus fruit, like: something with vitamin C}
  - is: [sponge]
    nouns: cleaning tool|scrubber|cleaning supply
    like: something to wipe with|something for cleaning|something to clean up with|something to mop it up|something absorbent|something to help clean|something for the mess
    needs: I made a mess|there is a spill to clean|I have to wipe this up|the dishes are dirty|my desk is sticky|I spilled something
helps: help|help me out|get me something|bring something for that|do something about it
excepts: >-
  {} that is not {}|{} that isn't {}|{} other than {}|{}, but not {}|{} except {}|{} besides {}|{}, but no {}|{}, just not {}
  |{} which is not {}|{} apart from {}|{}, as long as it isn't {}|{}, anything but {}|{} instead of {}|{} that's not {}
spares: >-
  {}, but keep the {}|{} but leave the {}|{}, not the {}|{} and leave the {} where it is|{}, but don't touch the {}
  |{} rather than the {}|{} and keep the {}|{}, but the {} stays|leave the {1} alone and {0}|ignore the {1} and {0}
all_but: >-
  everything on the {0} except the {1}|everything but the {1} from the {0}|all the items on the {0} but the {1}
  |what is on the {0}, apart from the {1}|everything except the {1} on the {0}|all the things on the {0} other than the {1}
apart: move to|take to|bring to|put on|put in|leave at
somethings: "something on the {}|whatever is on the {}|the thing from the {}|the item on the {}|what I left on the {}"
forgotten: "I forgot something on the {}.|There is an object on the {}.|Someone left a thing at the {}."
everythings: "everything on the {}|all the items on the {}|all of the things from the {}|every object on the {}"
counts: {2: two|2|a pair of|two of the, 3: three|3}

to:
  user: >-
    bring me {}|bring me {}|get me {}|fetch {}|fetch me {}|hand me {}|give me {}|bring {} to me|bring {} here|grab me {}|pass me {}
    |pick up {} and give it to me|grab {} and bring it over|find me {}|deliver {} to me|bring {}|let me have {}|get {} for me|serve me {}
  trash can: >-
    throw away {}|throw {} away|throw out {}|toss {}|discard {}|dispose of {}|get rid of {}|recycle {}|compost {}|trash {}|bin {}
    |put {} in the trash|take {} to the garbage|pick up {} and move it to the trash can|drop {} in the bin|move {} to the trash can
  place: >-
    move {0} to the {1}|move {0} to the {1}|put {0} on the {1}|put {0} on the {1}|place {0} on the {1}|take {0} to the {1}|bring {0} to the {1}
    |set {0} on the {1}|leave {0} at the {1}|pick up {0} and carry it to the {1}|pick up {0} and move it to the {1}|restock {0} on the {1}
    |stock the {1} with {0}|transfer {0} to the {1}|put {0} down on the {1}|return {0} to the {1}|grab {0} and put it on the {1}
  gripper: pick up {}|pick {} up|grasp {}|grip {}|hold {}|lift {}|lift {} up|raise {}|grab {}|take hold of {}|get {} and hold it|hold on to {}
  here: put down {}|put {} down|set {} down|set down {}|drop {}|release {}|let go of {}|let {} go|lay {} down|stop holding {}|lower {}
held: it|that|what you are holding|what's in your hand|the thing you have
go: >-
  go to the {}|move to the {}|drive to the {}|navigate to the {}|head to the {}|go over to the {}|wait at the {}|park by the {}
  |travel to the {}|approach the {}|find the {}|locate the {}|visit the {}|stand next to the {}|stop by the {}
come: come here|come back|come to me|return to me
tour: "visit {}|go to {}|stop by {}|check {}|go past {}|pass by each of {}"

unknown_things: >-
  bagel|burger|donut|muffin|cereal|yogurt|cheese|salad|soup|milk|wine|lemonade|espresso|smoothie|pear|peach|mango|carrot|candy|chocolate
  |spoon|plate|mug|towel|broom|laptop|charger|notebook|pen|keys|wallet|glasses|jacket|umbrella|scissors|remote|book|mail|battery|hammer
unknown_places: shelf|sink|cupboard|oven|dishwasher|office|garage|sofa|floor|lobby|garden|car|drawer|pantry|hallway|balcony
unknown_actions: cut|cook|open|wash|shake|eat|drink|weigh|squeeze|chill|label|paint|blend|refill|sell|unwrap|photograph
unknown_chores: sweep the floor|play music|lock the door|call a taxi|dim the lamp|water the plants|bake a cake|tell the time|do a dance
vague_things: it|that|this one|that thing|the thing|the other one
vague_moves: "move the {}|put the {} over there|take the {} somewhere|shift the {}"
