"""The stand-in's server: stored documents, login and sockets."""
