"""Reading when a tournament starts: words become terms, terms clauses, and clauses moments."""
