"""The direct link: HTTP routes and one websocket."""
