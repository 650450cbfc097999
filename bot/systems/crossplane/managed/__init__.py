"""Managed resources, each of which stands for one thing in a cloud, and the ProviderConfigs that they log in with."""
