"""`seti tournament`, `seti simulate` and `seti report`."""
