"""Playing tables on the engine, with no server: in this process, in workers or on a cluster."""
