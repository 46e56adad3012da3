"""What `--data` keeps besides the emulator's own state: the moved clock and the simulated Twilio account."""

from datetime import timedelta
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from handrail_infra.local.errors import StartError
from handrail_infra.local.twilio.account import Account

_FILE = "handrail.json"


class Saved(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal[1] = 1
    clock_offset: timedelta = timedelta()
    account: Account = Field(default_factory=Account)

    @classmethod
    def read(cls, folder: Path | None) -> Self:
        if folder is None or not (folder / _FILE).exists():
            return cls()
        try:
            return cls.model_validate_json((folder / _FILE).read_bytes())
        except ValidationError:
            raise StartError(f"{folder / _FILE} is damaged, or from a later release. Use another --data.") from None

    def write(self, folder: Path) -> None:
        draft = folder / f"{_FILE}.new"
        draft.write_text(self.model_dump_json(), encoding="utf-8")
        draft.replace(folder / _FILE)
