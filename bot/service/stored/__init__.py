"""What the bot keeps between questions: diagnoses, the cache, history and watches."""
