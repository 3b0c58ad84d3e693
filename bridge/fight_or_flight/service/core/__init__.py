"""The Hub and its sessions. Every transport is a thin shell over these."""
