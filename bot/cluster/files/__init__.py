"""A cluster that was saved: dumps that people send, snapshots and exports."""
