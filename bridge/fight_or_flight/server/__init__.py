"""The shells that run the hub as a service: the websocket, the hosted link, and pairing."""
