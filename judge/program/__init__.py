"""A program: its source and language, building it, and explaining its errors."""
