"""Telling a channel before anyone asks: subscriptions, alerts, and the incidents that both lead to."""
