"""What a bake can be asked for. The window and the command line check it before a worker starts."""

from ...core.refusal import Refusal

LONGEST = 600  # seconds in one scene
BOT_SECONDS = 30.0  # of a game that never ends, unless more are asked for


def span(length: float, start: float, end: float | None, fps: int) -> range:
    """The frames to keep of something that lasts `length` seconds."""
    if start >= length:
        raise Refusal(f"The start is past the end: it lasts {length:.1f} s.")
    if end is not None and end <= start:
        raise Refusal("The end must be later than the start.")
    if (seconds := min(length, end or length) - start) > LONGEST:
        raise Refusal(
            f"That is {seconds:.0f} s, and one bake holds at most {LONGEST}.", "Choose a start and an end."
        )
    return range(round(start * fps), round((start + seconds) * fps) + 1)
