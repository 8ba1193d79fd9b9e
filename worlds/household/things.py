"""The names of things, and what each allows."""


def _names(listing: str) -> frozenset[str]:
    return frozenset(listing.split(", "))


KNIVES = _names("knife, butter knife")
LAMPS = _names("desk lamp, floor lamp")
APPLIANCES = _names("faucet, microwave")
SLICEABLE = _names("apple, bread, lettuce, potato, tomato")
OPENABLE = _names("cabinet, drawer, fridge, microwave, safe")
SWITCHABLE = LAMPS | APPLIANCES
CONTAINERS = _names("bowl, box, cup, mug, pan, plate, pot")

_KITCHENWARE = _names(
    "dish sponge, egg, fork, glass bottle, kettle, ladle, pepper shaker, salt shaker, spatula, spoon, wine bottle"
)
_TOILETRIES = _names(
    "candle, cloth, hand towel, plunger, soap bar, soap bottle, spray bottle, tissue box, toilet paper"
)
_BELONGINGS = _names(
    "alarm clock, baseball bat, basket ball, book, cd, cell phone, credit card, key chain, laptop, newspaper, pen, "
    "pencil, pillow, remote control, statue, tennis racket, vase, watch, watering can"
)
_FURNITURE = _names("arm chair, bed, cart, coffee table, desk, dining table, dresser, ottoman, shelf, side table, sofa")
_FITTINGS = _names("bathtub, coffee machine, countertop, garbage can, sink, stove burner, toilet, toilet paper hanger")

PORTABLE = KNIVES | SLICEABLE | CONTAINERS | _KITCHENWARE | _TOILETRIES | _BELONGINGS
RECEPTACLES = OPENABLE | CONTAINERS | _FURNITURE | _FITTINGS
THINGS = PORTABLE | RECEPTACLES | SWITCHABLE
