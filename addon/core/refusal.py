"""Apart from findings.py, whose dataclass is too slow to make each time that Blender starts."""


class Refusal(Exception):
    """Input that cannot be used. The message names the file and the cause, and is shown as it is."""

    def __init__(self, message: str, fix: str = "", check: str = "file.refused") -> None:
        from .findings import Finding

        super().__init__(f"{message} {fix}".strip())
        self.finding = Finding("error", check, message, fix=fix)
