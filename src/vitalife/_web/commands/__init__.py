"""What the page may ask for. A command's name is that of its function."""

from vitalife._web.commands import editing, opening, running, tasks
from vitalife._web.tab import Handler

COMMANDS: dict[str, Handler] = {
    handler.__name__: handler for group in (running, opening, editing, tasks) for handler in group.HANDLERS
}
