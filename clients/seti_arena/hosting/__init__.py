"""Each local bot in a process of its own, which never outlives the director."""
