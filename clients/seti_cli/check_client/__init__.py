"""`seti check-client`: a server that misbehaves on purpose, and the checks made with it."""
