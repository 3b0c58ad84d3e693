"""The hosted link: the service logs in to Foundry, and meets GM pages on the module socket."""
