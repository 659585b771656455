"""Found through PYTHONPATH by every Python process of a traced run.

It notes each write to stdout, with its call stack, in a file beside itself. The records are described in ../trace.ts.
Streams are watched in place and never replaced or flushed, so buffering stays as it is.
"""

import _thread
import binascii
import builtins
import io
import json
import os
import sys
import time

STDOUT = 1
MAX_TRACE_BYTES = 32_000_000

FOLDER = os.path.dirname(os.path.abspath(__file__))
STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
ENTRY_SCRIPTS = tuple(os.path.join(sys.prefix, name, "") for name in ("bin", "Scripts") if sys.prefix != sys.base_prefix)

real_open = io.open
RealTextIOWrapper = io.TextIOWrapper
this_thread = _thread._local()
trace_bytes = 0


def record(describe, *args, **kwargs):
    global trace_bytes
    if trace_bytes > MAX_TRACE_BYTES:
        return
    try:
        entry = describe(*args, **kwargs)
        if entry is not None:
            line = json.dumps(dict(entry, atMs=time.time() * 1000)) + "\n"
            with real_open(os.path.join(FOLDER, "%d-python.jsonl" % os.getpid()), "ab", buffering=0) as trace:
                trace_bytes += trace.write(line.encode())
    except Exception:
        pass  # The server must behave as it does untraced, whatever goes wrong here.


def is_plumbing(file):
    if file.startswith(STANDARD_LIBRARY):
        return "-packages" + os.sep not in file
    return file.startswith((FOLDER, "<frozen ") + ENTRY_SCRIPTS)


def call_stack():
    stack = []
    frame = sys._getframe()
    while frame is not None:
        file = frame.f_code.co_filename
        if not is_plumbing(file) and frame.f_lineno:
            stack.append({"file": file if file.startswith("<") else os.path.abspath(file), "line": frame.f_lineno})
        frame = frame.f_back
    return stack


class Hook:
    """Records the calls of a function. Like a built-in, and unlike a `def`, it does not bind when a class holds it.

    A text stream hands its bytes to the layer below long after they were written, and from another line. So only the
    outermost hook records.
    """

    def __init__(self, function, describe):
        self.__wrapped__ = function
        self.describe = describe

    def __call__(self, *args, **kwargs):
        if getattr(this_thread, "is_inside_hook", False):
            return self.__wrapped__(*args, **kwargs)
        this_thread.is_inside_hook = True
        try:
            record(self.describe, *args, **kwargs)
            return self.__wrapped__(*args, **kwargs)
        finally:
            this_thread.is_inside_hook = False


def describe_write(buffer, data):
    return {"kind": "write", "buffer": buffer, "base64": binascii.b2a_base64(data).decode(), "stack": call_stack()}


def watch(stream):
    try:
        if stream.fileno() != STDOUT or isinstance(stream.write, Hook):
            return stream
    except (AttributeError, OSError, ValueError):
        return stream  # It has no descriptor.

    if isinstance(stream, RealTextIOWrapper):
        stream.write = Hook(stream.write, lambda text: describe_write(id(stream), text.encode(stream.encoding, stream.errors)))
        stream.flush = Hook(stream.flush, lambda: None)
        watch(stream.buffer)
    else:
        stream.write = Hook(stream.write, lambda data: describe_write(id(stream), data))
    return stream


class WatchingOpen:
    """For `sys.stdout = open(sys.stdout.fileno(), "w", ...)`."""

    __wrapped__ = real_open

    def __call__(self, *args, **kwargs):
        return watch(real_open(*args, **kwargs))


class StandsInForReal(type):
    def __instancecheck__(cls, instance):
        return isinstance(instance, RealTextIOWrapper) if cls is TextIOWrapper else super().__instancecheck__(instance)


class TextIOWrapper(RealTextIOWrapper, metaclass=StandsInForReal):
    """For `sys.stdout = io.TextIOWrapper(sys.stdout.buffer, ...)`."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        watch(self)


def describe_spawn(command):
    program = command[0] if isinstance(command, (list, tuple)) else command
    return {"kind": "spawn", "command": os.fsdecode(program), "stack": call_stack()}


def on_audit_event(event, args):
    if event == "os.system":
        record(describe_spawn, args[0])
    # The event does not say where stdout goes. Popen's `c2pwrite` is -1 when the child inherits it.
    elif event == "subprocess.Popen" and sys._getframe(1).f_locals.get("c2pwrite") == -1:
        record(describe_spawn, args[1])


def run_shadowed_sitecustomize():
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != FOLDER]
    sys.modules["stdioscope_trace"] = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    finally:
        sys.modules.setdefault(__name__, sys.modules["stdioscope_trace"])


record(lambda: {"kind": "start", "output": str(os.fstat(STDOUT).st_ino)})
watch(sys.stdout)
os.write = Hook(os.write, lambda descriptor, data: describe_write(0, data) if descriptor == STDOUT else None)
builtins.open = io.open = WatchingOpen()
io.TextIOWrapper = TextIOWrapper
if hasattr(sys, "addaudithook"):
    sys.addaudithook(on_audit_event)
run_shadowed_sitecustomize()
