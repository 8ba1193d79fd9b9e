"""The shipped library behind gRPC. Unless `batched`, it thinks for one robot after another."""

from affordant.cli.process import stay_responsive
from affordant.services.server import serving
from affordant.skills.library import Library
from play import SETTINGS, play

library = Library.load(device="cpu")
if not SETTINGS.batched:
    together = library.think
    library.think = lambda queries: [together([query])[0] for query in queries]
with serving(lambda: library) as server:
    stay_responsive()
    play(lambda _: None, greeting=server.address)
