"""Play at the tables, from phones and Bridgemates."""
