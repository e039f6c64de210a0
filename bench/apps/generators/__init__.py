"""Each generator writes an application's input into the current folder, at a percentage of the usual size."""
