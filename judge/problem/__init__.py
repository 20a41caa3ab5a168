"""A problem: loading it from any layout, making its cases, and showing its statement."""
