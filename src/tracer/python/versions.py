"""Every way in which the supported interpreters differ, as far as the tracer can tell."""

import sys

# Up to 3.11 a call to a builtin such as `exec` uses up a level of the recursion limit.
C_CALLS_COUNT_AS_DEPTH = sys.version_info < (3, 12)
# A method call that spans lines is placed on the line of the method's name.
METHOD_CALLS_START_AT_NAME = sys.version_info >= (3, 10)
HAS_ORIGINAL_ARGV = sys.version_info >= (3, 10)
HAS_LAST_EXC = sys.version_info >= (3, 12)
# Starting a thread raises an event from 3.12, and the second of these from 3.13.
HAS_THREAD_EVENTS = sys.version_info >= (3, 12)
THREAD_EVENTS = ("_thread.start_new_thread", "_thread.start_joinable_thread")
