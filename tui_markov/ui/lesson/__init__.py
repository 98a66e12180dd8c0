"""The lesson's screen, and the figures on its pages."""
