"""A language model by its name: a local one, NAME@URL on an OpenAI-compatible server, or LangChain's PROVIDER:NAME."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from ..core.errors import AffordantError, one_line
from ..core.extras import require

if TYPE_CHECKING:
    from .scoring.chat import ChatScorer
    from .scoring.protocol import Scorer

KEY_VARIABLE = "AFFORDANT_API_KEY"
"""For a server that is named by its URL. OPENAI_API_KEY is for OpenAI alone, and is never sent there."""

_SERVED = re.compile(r"(?:(.*?)@)?(https?://.*)", re.IGNORECASE)
_UNSUPPORTED = (400, 404, 405, 422, 500, 501)


def is_remote(name: str) -> bool:
    return bool(_SERVED.fullmatch(name) or (re.match(r"\w{2,}:", name) and not Path(name).exists()))


def check_model(name: str) -> None:
    """A model's name is shown and stored, so it must hold no secret."""
    if (served := _SERVED.fullmatch(name)) and re.search(r"[@?#]", served[2]):
        raise AffordantError(f"a model's URL takes no password or query; put the key in {KEY_VARIABLE}")


def revision_of(name: str) -> str:
    """A server does not say which weights it has."""
    from .scoring.model_files import model_revision

    check_model(name)
    return name if is_remote(name) else model_revision(name)


def open_model(name: str, device: str = "auto", precision: str = "float32", brief: bool = False) -> Scorer:
    if not is_remote(name):
        from .scoring.scorer import LocalScorer

        return LocalScorer(name, device, precision, brief)
    if precision != "float32":
        raise AffordantError("precision is for a local model; a served one has its server's")
    if not _SERVED.fullmatch(name):
        return open_chat(name)
    client, model = _connect(name)
    from .scoring.chat import NONE
    from .scoring.remote import TOP_TOKENS, speaking_to
    from .scoring.served import CompletionScorer, GreedyScorer

    with speaking_to(model, [client.api_key]):
        for plain in (CompletionScorer(client, model), GreedyScorer(client, model)):
            if _supported(plain.continues_text):
                return plain
        for settings in ({"logprobs": True, "top_logprobs": TOP_TOKENS}, {}):
            if _supported(partial((chat := _chat(client, model, **settings)).ask, "one, two,", ["three", NONE])):
                return chat
        (chat := _chat(client, model, structured=False)).ask("one, two,", ["three", NONE])
    return chat


def open_chat(name: str) -> ChatScorer:
    if not is_remote(name):
        raise AffordantError(f"{name!r} is no chat model; give NAME@URL, or PROVIDER:NAME")
    if _SERVED.fullmatch(name):
        return _chat(*_connect(name))
    require("langchain", "served", "a chat model")
    from langchain.chat_models import init_chat_model

    from .scoring.chat import ChatScorer

    try:
        return ChatScorer(init_chat_model(name))
    except Exception as error:  # Each provider has types of its own for a missing package or key.
        raise AffordantError(f"cannot use the chat model {name!r}: {one_line(error)}") from None


def _connect(name: str) -> tuple[Any, str]:
    """The client, and the model's name: the server's only one, if none is given."""
    check_model(name)
    require("langchain_openai", "served", "a served model")
    import openai

    from .scoring.remote import speaking_to

    served = _SERVED.fullmatch(name)
    assert served
    url, key = served[2].rstrip("/"), os.environ.get(KEY_VARIABLE, "").strip() or "-"
    with speaking_to(name, [key]):
        client = openai.OpenAI(base_url=url if urlsplit(url).path else f"{url}/v1", api_key=key)
        offered = [served[1]] if served[1] else [each.id for each in client.models.list()]
    if len(offered) != 1:
        raise AffordantError(f"name one of that server's models, as NAME@{url}: {', '.join(offered[:24])}")
    return client, offered[0]


def _chat(client: Any, model: str, structured: bool = True, **settings: Any) -> ChatScorer:
    from langchain_openai import ChatOpenAI

    from .scoring.chat import ChatScorer

    own: dict[str, Any] = {"api_key": client.api_key, "base_url": str(client.base_url), "timeout": client.timeout}
    chat = ChatOpenAI(model=model, temperature=0, use_responses_api=False, **own, **settings)
    return ChatScorer(chat, structured)


def _supported(attempt: Callable[[], object]) -> bool:
    import openai

    with suppress(openai.LengthFinishReasonError):
        try:
            return bool(attempt())
        except openai.APIStatusError as error:
            if error.status_code not in _UNSUPPORTED:
                raise
    return False
