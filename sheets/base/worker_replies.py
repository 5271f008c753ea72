"""A job's result or exception as bytes, for the trip from a worker to the server."""

import io
import pickle
import traceback
from inspect import isfunction
from typing import Any, NamedTuple


class WorkerTraceback(Exception):
    """Where in the worker an exception was raised. It is shown as that exception's cause."""


class Reply(NamedTuple):
    result: Any = None
    error: BaseException | None = None
    trace: str = ""

    def unwrap(self) -> Any:
        if self.error is not None:
            raise self.error from WorkerTraceback(self.trace)
        return self.result


def of_result(result: object) -> bytes:
    return _pickled(Reply(result))


def of_error(error: BaseException) -> bytes:
    trace = "".join(traceback.format_exception(error))
    travelling = error if _travels(error) else _stand_in(error)
    return _pickled(Reply(error=travelling, trace=trace))


def read(content: bytes) -> Reply:
    reply: Reply = pickle.loads(content)
    return reply


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Plain pickle calls an exception's class with its message, which few constructors take."""
        if isinstance(value, BaseException) and isfunction(type(value).__init__):
            return _assembled, (type(value), value.args, vars(value))
        return NotImplemented


def _pickled(value: object) -> bytes:
    buffer = io.BytesIO()
    _Pickler(buffer).dump(value)
    return buffer.getvalue()


def _assembled(
    kind: type[BaseException], args: tuple[object, ...], attributes: dict[str, object]
) -> BaseException:
    error = kind.__new__(kind)
    error.args = args
    vars(error).update(attributes)
    return error


def _travels(value: object) -> bool:
    try:
        pickle.loads(_pickled(value))
    except Exception:
        return False
    return True


def _stand_in(error: BaseException) -> BaseException:
    """The same message, in the nearest class and with those attributes that can be pickled."""
    attributes = {name: value for name, value in vars(error).items() if _travels(value)}
    kinds = (kind for kind in type(error).__mro__ if issubclass(kind, BaseException))
    return next(filter(_travels, (_assembled(kind, (str(error),), attributes) for kind in kinds)))
