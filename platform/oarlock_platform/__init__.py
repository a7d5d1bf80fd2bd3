"""The control plane. It decides: stores jobs, queues them, judges failures, and serves REST and pages."""
