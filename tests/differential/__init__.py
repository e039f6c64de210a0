"""Random programs, whose compiled results must equal those of the interpreter."""
