"""What counts as a request. The command line checks this before it loads anything, and the planner again."""

from .errors import AffordantError

LONGEST_REQUEST = 1000
LONGEST_SCENE = 4000


def check_scene(scene: str) -> None:
    if len(scene) > LONGEST_SCENE:
        raise AffordantError(f"the scene has {len(scene)} characters; the limit is {LONGEST_SCENE}")
    _check_encoding("scene", scene)


def check_request(request: str) -> None:
    if len(request) > LONGEST_REQUEST:
        raise AffordantError(f"the request has {len(request)} characters; the limit is {LONGEST_REQUEST}")
    if not any(character.isprintable() and not character.isspace() for character in request):
        raise AffordantError('the request is empty; say what you want, such as "open the drawer"')
    _check_encoding("request", request)


def _check_encoding(what: str, text: str) -> None:
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise AffordantError(f"the {what} is not valid UTF-8")
