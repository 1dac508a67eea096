"""The sample club: two worked examples, and a season of made-up sessions."""
