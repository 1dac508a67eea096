"""Who plays whom, where, and on which boards."""
