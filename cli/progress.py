"""What a command says on standard error while it works."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count

from rich.console import Console

messages = Console(stderr=True, markup=False, highlight=False, emoji=False)


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[str], None]]:
    """Yields what to call, with a note, as each unit of work ends. A log gets a line for each tenth, not a bar."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        title,
        BarColumn(20),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.description}", markup=False),
    )
    with Progress(
        *columns, console=messages, transient=True, disable=not messages.is_terminal, speed_estimate_period=600
    ) as bar:
        task, ended = bar.add_task("", total=total), count(1)

        def advance(note: str) -> None:
            bar.update(task, advance=1, description=note)
            if (done := next(ended)) % max(total // 10, 1) == 0 and not messages.is_terminal:
                messages.print(f"{title}: {done}/{total} {note}", soft_wrap=True)

        yield advance


def stage(name: str) -> None:
    if messages.is_terminal:
        messages.print(name, style="dim")


def quiet_transformers() -> None:
    import huggingface_hub.utils
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if messages.is_terminal:
        huggingface_hub.utils.enable_progress_bars()  # The first launch downloads gigabytes.
