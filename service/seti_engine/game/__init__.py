"""The rules, written once for two kinds of state.

Under this name they run on protobuf messages. fast_rules.py loads the same files under another
name, with another `state` module, and the build compiles a copy. So they import one another
relatively.
"""
