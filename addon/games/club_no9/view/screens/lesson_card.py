"""What a lesson asks for now, and how far it has got."""

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, RIGHT, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import faded
from ...sim.lessons import LESSONS
from ..theme import BRASS, MINT
from .drawings import Keys, disc, plate

WIDTH, HEIGHT = 560, 84


def lesson_card(hud: Hud, rect: Rect, keys: Keys, lesson: int, exercise: int) -> None:
    """`keys` move the tip up, left, down and right."""
    text, steps = hud.text, LESSONS[lesson].steps
    title = f"{lesson + 1} · {text(f'lesson.{lesson}')}"
    stage = text("exercise", number=exercise) if exercise else text("exercise.shown")
    top, _, back, right = (*keys, "", "", "", "")[:4]
    task = text(f"task.{steps[exercise].key}", top=top, back=back, right=right)
    hud.stamp(_card, rect.place(WIDTH, HEIGHT, down=0), title, stage, task, exercise, len(steps))


def _card(pen: Pen, rect: Rect, title: str, stage: str, task: str, at: int, steps: int) -> None:
    plate(pen, rect, 14)
    head, words = rect.inset(16, 9).rows(24, FILL, gap=2)
    name, step, dots = head.columns(FILL, 110, 16 * steps, gap=8)
    pen.label(name, title, 17, BRASS, HEAVY)
    pen.label(step, stage, 12, pen.theme.faint, BOLD, RIGHT)
    for n, cell in enumerate(dots.columns(*[FILL] * steps)):
        colour = BRASS if n == at else MINT if n < at else faded(pen.theme.faint, 0.35)
        disc(pen, cell.centre, 12 if n == at else 9, colour)
    pen.label(words, task, 14, lines=2)
