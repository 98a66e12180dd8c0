"""The chat on screen. `widget.Transcript` draws it, with the other modules as its helpers."""
