"""All that runs the processes: Daphne, the worker, and what stands between them and the network."""
