"""The hub in a GM's browser, where Foundry's world stands in for the disk. See docs/reference/built-in.md."""
