"""All of the app's state and rules, with no interface.

A `session.Session` takes commands, those of `commands` and the methods of its parts, and gives out
one stream of `events`. It lives on an asyncio loop, and sends slow work to the `background`.
"""
