"""The lesson: pages that each show one thing about the model, and wait for a key.

`running.py` runs them, `page.py` is what they share, and `views.py` is what they give the screen.
The pages are in `counting.py`, `stepping.py`, `letters.py` and `ideas.py`.
"""
