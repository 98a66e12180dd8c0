"""Turn files, bytes and text into a corpus, whatever format they are in.

| `containers/`    | From folders, archives and bytes to the text of each file |
| `recognition.py` | Which reader a text needs. `guard.py` refuses what none fits. |
| `tables/`        | CSV and JSON |
| `chats/`         | Exported chats and posts, mail and subtitles |
| `books/`         | Prose, verse and drama, in plain text or in markup |

Each imports only from those below it. Importing this package loads no reader.
"""

from tui_markov.reading.formats import FORMATS, LABELS
from tui_markov.reading.sources import read_bytes, read_paths, read_text

__all__ = ["FORMATS", "LABELS", "read_bytes", "read_paths", "read_text"]
