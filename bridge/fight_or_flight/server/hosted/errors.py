from ...hub.errors import ServiceError

DIRECT_LINK = (
    'Use the direct link instead: start the service with "serve" in place of "connect" and its address and '
    'user, and pick "None" in the module\'s Set-up.'
)


class Away(Exception):
    """Foundry is there but cannot be joined just now. The message says why, and it is worth waiting."""


class Unreachable(ServiceError):
    """No Foundry answered. On the first try that ends the command. Later it is taken for a restart."""


class UnknownUser(ServiceError):
    pass
