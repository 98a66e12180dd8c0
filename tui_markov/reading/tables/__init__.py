"""CSV and JSON of any layout: records, of which one field holds the text."""
