"""What the outbox holds, and what a result e-mail says."""
