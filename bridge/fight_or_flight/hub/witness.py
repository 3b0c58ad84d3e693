"""What a session tells a shell that stores its state only after the event."""


class Witness:
    """The service has stored everything before it sends, so this one does nothing."""

    def granted(self) -> None:
        """A tab has been told to go ahead with a write."""

    def edited(self) -> None:
        """A click only changed a value in a draft. Its views have been sent, and its `done` has not."""
