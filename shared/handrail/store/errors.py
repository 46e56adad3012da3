"""How the store fails."""


class StoreError(Exception):
    """The table or the queue could not be reached, or refused. A write may or may not have happened."""


class InvalidRequestError(StoreError):
    """The request itself is at fault, as with an item that is too large, so trying again will not help."""


class ConditionFailedError(Exception):
    """Nothing was written, because a row was not as the writer expected."""

    def __init__(self, *sort_keys: str) -> None:
        super().__init__(f"the condition failed on {', '.join(sort_keys)}")
        self.sort_keys = sort_keys
