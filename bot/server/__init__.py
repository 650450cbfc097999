"""The running process: its HTTP port, its probes and metrics, and what it starts and stops."""
