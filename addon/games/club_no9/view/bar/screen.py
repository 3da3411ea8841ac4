"""What the bar games' screens share. Each is also an entry in `screens.activities.ACTIVITIES`."""

from collections.abc import Sequence

from .....play.rules import State
from ..screens.activity import Activity
from ..screens.drawings import Hint


class BarScreen(Activity):
    """Its texts have "near.NAME", the prompt for someone near, and its `inputs` pass "back" on."""

    def own_hints(self, state: State) -> Sequence[Hint]:
        """The keys that matter now."""
        return ()

    def hints(self, state: State) -> Sequence[Hint]:
        return *self.own_hints(state), (self.director.keys("back"), self.session.text("action.back"))
