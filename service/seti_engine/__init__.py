from seti_engine.errors import IllegalActionError, SetiError, SetupError
