"""Prose, verse and drama, in plain text or in markup."""
