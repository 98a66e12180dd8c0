"""Exported chats and posts, mail and subtitles: messages, each with its speaker."""
