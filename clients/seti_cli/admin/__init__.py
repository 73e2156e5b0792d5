"""`seti admin`: the operator's commands, a module for each subject."""
