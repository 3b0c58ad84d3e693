"""Each world's sessions, outbox, storage and history. It opens no sockets."""
