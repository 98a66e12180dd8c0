"""From folders, archives and bytes to the text of each file."""
