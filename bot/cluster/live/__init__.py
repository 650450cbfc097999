"""A running cluster: the kubeconfig, credentials, the connection and discovery."""
