"""From plain words, alerts and pastes to a command."""
