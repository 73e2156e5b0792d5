import pytest

# The libraries' own checks often only warn. What an earlier test left behind may be collected, or
# end its thread, during any later test, and is no fault of that one.
warnings_fail = pytest.mark.filterwarnings(
    "error",
    "default::pytest.PytestUnraisableExceptionWarning",
    "default::pytest.PytestUnhandledThreadExceptionWarning",
)
