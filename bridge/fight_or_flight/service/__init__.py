"""The service: it decides and remembers. Transports are thin shells over `hub.Hub`."""
