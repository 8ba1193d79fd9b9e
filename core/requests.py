"""What counts as a request. The command line checks this before it loads anything, and the planner again."""

from .errors import AffordantError

LONGEST_REQUEST = 1000
LONGEST_SCENE = 4000


def check_request(request: str) -> None:
    if len(request) > LONGEST_REQUEST:
        raise AffordantError(f"the request has {len(request)} characters; the limit is {LONGEST_REQUEST}")
    if not any(character.isprintable() and not character.isspace() for character in request):
        raise AffordantError('the request is empty; say what you want, such as "open the drawer"')
    if any("\ud800" <= character <= "\udfff" for character in request):
        raise AffordantError("the request is not valid UTF-8")
